import pytest

from tutor.marking import broker


@pytest.fixture
def delivered():
    """Take every message from the real embedded broker, and give their arguments."""

    def delivered():
        with broker.app.connection_for_write() as connection:
            queue = broker.app.amqp.queues["stepmend"].bind(connection.default_channel)
            return [message.decode()[0] for message in iter(lambda: queue.get(no_ack=True), None)]

    broker.connect()
    delivered()
    return delivered
