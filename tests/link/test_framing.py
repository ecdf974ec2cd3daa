import random

from pb_service.hub.stream import cobs

from showbot_host.link.framing import FrameReader, encode


def messages():
    rng = random.Random(1)
    for length in [*range(2, 180), 252, 511]:
        yield bytes([9]) * length
        for escaped in 0, 1, 2:
            yield bytes([9]) * length + bytes([escaped])
        for highest in 4, 40, 256:
            yield bytes(rng.randrange(highest) for _ in range(length))


def test_frames_are_those_of_the_makers_codec():
    for message in messages():
        frame = cobs.encode(message[0], message[1:])
        assert encode(message) == frame
        assert FrameReader().feed(frame) == [message]


def test_frames_may_be_split_anywhere():
    sent = list(messages())[:60]
    reader = FrameReader()
    assert [message for byte in b"".join(map(encode, sent)) for message in reader.feed(bytes([byte]))] == sent


def test_a_frame_that_is_cut_short_or_endless_is_dropped_and_the_next_is_read():
    whole = encode(b"\2\1hello")
    assert FrameReader().feed(whole[:-3] + b"\2" + whole) == [b"\2\1hello"]
    reader = FrameReader()
    assert not [message for _ in range(50) for message in reader.feed(b"Traceback" * 1000)]
    assert reader.feed(b"\2" + whole) == [b"\2\1hello"]
