import pytest

from bpviz.training import pacing


@pytest.mark.parametrize(("pace", "grain"), [(0.01, 1), (2.5, 1), (300, 100)])
def test_a_pace_is_kept_and_fast_ones_stop_on_whole_epochs(monkeypatch, pace, grain):
    now = 0.0
    monkeypatch.setattr(pacing.time, "perf_counter", lambda: now)
    pacer, position = pacing.Pacer(pace), 0
    while now < 20:
        patterns, wait = pacer.take(position, epoch_length=100, chunk=5000)
        position, now = position + patterns, now + wait + 0.001
        assert position % grain == 0
    assert position == pytest.approx(pace * 100 * 20, rel=0.06)


@pytest.mark.parametrize("pace", [pacing.UNLIMITED, 1e6])
@pytest.mark.parametrize("chunk_seconds", [0.003, 0.013, 0.05])
def test_a_report_is_ready_for_every_frame_however_slow_a_chunk(monkeypatch, pace, chunk_seconds):
    now = 0.0
    monkeypatch.setattr(pacing.time, "perf_counter", lambda: now)
    pacer, turns = pacing.Pacer(pace), []
    for _ in range(20):
        patterns, wait = pacer.take(0, epoch_length=100, chunk=50_000)
        turns.append(chunk_seconds * patterns / 50_000)
        now += turns[-1] + wait
    assert all(0.002 < seconds < 0.008 for seconds in turns[3:])
