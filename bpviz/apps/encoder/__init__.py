"""Networks that copy their input through a narrow layer: 8-3-8, and 64-16-64 on pictures."""

from functools import partial

from bpviz.apps.application import Application, Metrics, Record, Variant
from bpviz.apps.encoder import identity
from bpviz.apps.encoder.coding import by_network, contest
from bpviz.apps.encoder.pictures import BLOCK, NAMES, picture_of, shipped
from bpviz.data.table import Table
from bpviz.numbers import brief
from bpviz.training.snapshot import Snapshot

IDENTITY = "8-3-8"
_IDENTITY = {
    "hidden": (3,),
    "rate": 0.3,
    "momentum": 0.8,
    "decay": 0.00005,
    "init_range": 0.1,
    "epochs": 3000,
}
_PICTURES = {
    "hidden": (16,),
    "activation": "bipolar",
    "output": "linear",
    "code_bits": 8,
    "rate": 0.02,
    "init_range": 0.02,
    "epochs": 90,
}


def _title(name: str) -> str:
    """The first is also the variant of the user's own picture."""
    return "64-16-64" if name == NAMES[0] else f"64-16-64, {name}"


def _blocks(name: str) -> Table:
    return shipped(name).table


def is_identity(snapshot: Snapshot) -> bool:
    return bool(snapshot.setup.dataset.table.classes)


def own_metrics(snapshot: Snapshot) -> Metrics:
    """On the patterns that it trains on."""
    if is_identity(snapshot):
        return {"codes": identity.codes_of(snapshot).distinct}
    own = picture_of(snapshot.setup.dataset.table)
    network, pca, jpeg = contest(snapshot, own, snapshot.experiment.code_bits)
    found = {"psnr": network.psnr, "bits_per_pixel": network.bits_per_pixel, "pca_psnr": pca.psnr}
    return found | ({"jpeg_psnr": jpeg.psnr} if jpeg else {})


def other_metrics(snapshot: Snapshot) -> Metrics:
    """On each of the shipped pictures."""
    names, bits = () if is_identity(snapshot) else NAMES, snapshot.experiment.code_bits
    return {f"psnr_{name}": by_network(snapshot, shipped(name), bits).psnr for name in names}


def _records(snapshot: Snapshot, metrics: Metrics) -> list[Record]:
    if is_identity(snapshot):
        return [Record("Different codes, as bits", "8", brief(metrics.get("codes", 0)))]

    def decibels(name: str) -> str:
        return f"{metrics[name]:.1f} dB" if name in metrics else "none" * ("psnr" in metrics)

    size = brief(metrics["bits_per_pixel"], 3) if "psnr" in metrics else ""
    return [
        Record("Bits a pixel, as trained", "–", size),
        Record("Network", "–", decibels("psnr")),
        Record("PCA", "comparable", decibels("pca_psnr")),
        Record("JPEG", "–", decibels("jpeg_psnr")),
    ]


APPLICATION = Application(
    {
        name: Variant(_title(name), partial(_blocks, name), _PICTURES, (BLOCK, BLOCK))
        for name in NAMES
    }
    | {
        IDENTITY: Variant(
            IDENTITY, identity.table, _IDENTITY, stand_in="The same eight patterns as then."
        )
    },
    lambda snapshot: {**own_metrics(snapshot), **other_metrics(snapshot)},
    _records,
    "Free photographs stand in for the originals, and PCA for the coding of the day.",
)
