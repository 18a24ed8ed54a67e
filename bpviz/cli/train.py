"""`bpviz train`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from bpviz.api.opening import open_source
from bpviz.api.results import outcome
from bpviz.api.sources import Request, is_table
from bpviz.apps.catalogue import application, names_of, stand_in
from bpviz.cli.flags import request_from
from bpviz.cli.output import print_json, progress_bar, report_omissions
from bpviz.data.generators import DATA_SETS
from bpviz.data.table import Table
from bpviz.errors import InputError
from bpviz.files.atomic import check_destination
from bpviz.files.saved import SUFFIX, is_saved
from bpviz.numbers import brief, counted, significant
from bpviz.training import diagnosis
from bpviz.training.checkpoint import Status
from bpviz.training.run import SPARSE
from bpviz.training.snapshot import Snapshot

_CHUNKS_PER_TICK = 16


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--save", type=Path, metavar=f"F{SUFFIX}", help="keep the whole run")


def run(options: Namespace) -> None:
    if options.save:
        if not is_saved(options.save):
            raise InputError(f"save must be a name that ends in {SUFFIX}, not {options.save}")
        check_destination(options.save)
    request = request_from(options)
    opening = open_source(request)
    opening.check_trainable()
    setup = opening.source.setup
    report_omissions(setup.dataset.table)
    training = opening.run(thinning=1 if options.save else SPARSE)
    with progress_bar(setup.experiment.epochs, "epochs") as bar:
        while training.status is Status.RUNNING:
            training.advance(_CHUNKS_PER_TICK * setup.chunk)
            bar.update(training.position // setup.epoch_length - bar.n)
    snapshot = training.snapshot()
    if options.save:
        from bpviz.files.saved.writing import save_work

        save_work(options.save, opening.work_at(snapshot))
    if options.json:
        print_json(outcome(snapshot))
    else:
        print(*_assumed(request, setup.dataset.table), *_report(snapshot), sep="\n")


def _assumed(request: Request, table: Table) -> list[str]:
    """A table's last column is often not the one meant, and the scores alone would not show it."""
    path = Path(request.source)
    from_file = request.source not in DATA_SETS and is_table(path) and path.is_file()
    if not from_file or request.reading.target:
        return []
    return [f"The target is taken to be {', '.join(table.target_names)}; --target picks another."]


def _report(snapshot: Snapshot) -> list[str]:
    setup, experiment = snapshot.setup, snapshot.experiment
    wiring, classes = setup.wiring, setup.dataset.table.classes
    rule = "Adam" if experiment.adam else f"µ = {brief(experiment.momentum)}"
    lines = [
        f"{experiment.data}: {wiring} network, {counted(wiring.weight_count, 'weight')}; "
        f"α = {brief(experiment.rate)}, {rule}, batch {experiment.batch}, "
        f"scaling {experiment.scale}, seed {experiment.seed}"
    ]
    for finding in (diagnosis.ending(snapshot), diagnosis.hint(snapshot)):
        if finding:
            lines.append(finding.text)
        if finding and finding.cure and snapshot.status is Status.DIVERGED:
            lines.append(f"Try --rate {finding.cure.settings['rate']:g}.")
            break
    if snapshot.best_epoch is not None and snapshot.status is not Status.EARLY_STOPPED:
        lines.append(f"The validation error was lowest at epoch {snapshot.best_epoch:,}.")
    lines += ["", f"{'':11}{'patterns':>9}{'error':>13}{'right' if classes else '':>8}".rstrip()]
    for part, score in snapshot.scores.items():
        right = f"{score.accuracy:8.1%}" if classes else ""
        lines.append(
            f"{part:11}{len(setup.parts[part]):9,}{significant(score.error, 4):>13}{right}"
        )
    return lines + _then_and_now(snapshot)


def _then_and_now(snapshot: Snapshot) -> list[str]:
    names = names_of(snapshot.setup)
    if names is None:
        return []
    app = application(names[0])
    rows = [("", "then", "now"), *app.records(snapshot, app.metrics(snapshot))]
    what, then, now = (max(map(len, column)) + 2 for column in zip(*rows, strict=True))
    return ["", *(f"{a:{what}}{b:>{then}}{c:>{now}}" for a, b, c in rows), "", stand_in(*names)]
