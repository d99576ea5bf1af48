"""The one RQ queue that all workers share."""

from redis import Redis
from rq import Queue
from rq.serializers import JSONSerializer

NAME = "yesnope"


def wake_queue(redis: Redis) -> Queue:
    """JSON, since whoever can write a pickle to Redis could run code in every worker."""
    return Queue(NAME, connection=redis, serializer=JSONSerializer)
