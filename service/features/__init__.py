"""What is built on the core, a folder each. Take one out of the list, and the server works without it."""

from service.features.challenges import CHALLENGES
from service.features.matchmaking import MATCHMAKING
from service.features.ratings import RATINGS
from service.features.support import SUPPORT
from service.features.tournaments import TOURNAMENTS
from service.features.webhooks import WEBHOOKS

FEATURES = [MATCHMAKING, RATINGS, CHALLENGES, TOURNAMENTS, SUPPORT, WEBHOOKS]
