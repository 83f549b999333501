"""Support: players' reports and blocks, their companions, the day's numbers, and the console."""

from service.feature import Feature
from service.features.support import activity, backup
from service.features.support.blocks import Blocks
from service.features.support.reports import Reports

SUPPORT = Feature(
    routes=f"{__name__}.routes:routes",
    listeners=[Blocks, Reports],
    projections=[activity.PROJECTION],
    saved_tables=[backup.REPORTS],
    saved_keys=[backup.BLOCKS],
    check=backup.check_support,
)
