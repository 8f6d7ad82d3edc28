"""The scripting port, through the real mcpi. No frame is run: scripts must not need one."""

import socket
import threading
import time
from contextlib import closing, suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from mcpi import block
from mcpi.connection import RequestError
from mcpi.minecraft import Minecraft

from game.errors import OverhangError
from game.play.controls import Action
from game.scripting.pi.connection import Connection
from game.scripting.pi.port import ScriptingPort
from tests.support.play import game_at
from tests.support.worlds import block_at, eventually, fill

SPAWN = (100, 50, -200)


@pytest.fixture
def game(void):
    void.spawn = SPAWN
    return game_at(void, (100.5, 50, -199.5), flying=True)


@pytest.fixture
def port(game):
    with closing(ScriptingPort(0)) as port:
        port.open()
        port.serve(game)
        yield port
    assert not port.errors


@pytest.fixture
def connect(port):
    clients = []

    def connect():
        clients.append(Minecraft.create(port=port.number))
        clients[-1].conn.socket.settimeout(60)
        return clients[-1]

    yield connect
    for client in clients:
        client.conn.socket.close()


@pytest.fixture
def mc(connect):
    return connect()


def at(world, x, y, z):
    return block_at(world, (SPAWN[0] + x, SPAWN[1] + y, SPAWN[2] + z))


@pytest.mark.parametrize(
    ("number", "name"),
    [
        ((35, 14), "red_wool"),
        ((17, 6), "birch_log[axis=x]"),
        ((53, 6), "oak_stairs[facing=south,half=top]"),
        ((50, 2), "wall_torch[facing=west]"),
        ((44, 12), "brick_slab[type=top]"),
        ((65, 5), "ladder[facing=east]"),
        ((126, 0), "oak_slab"),
        ((9, 0), "water"),
        ((46, 0), "tnt"),
    ],
)
def test_classic_ids_are_our_blocks_and_count_from_the_spawn(void, mc, number, name):
    mc.setBlock(-1.5, 2, 3, *number)
    assert tuple(mc.getBlockWithData(-2, 2, 3)) == number
    assert at(void, -2, 2, 3) == name


def test_every_block_that_mcpi_names_can_be_set_and_most_read_back(mc, port):
    numbers = {value.id for value in vars(block).values() if isinstance(value, block.Block)}
    read = {}
    for number in numbers:
        mc.setBlock(number, 0, 0, number)
        read[number] = mc.getBlock(number, 0, 0)
    assert not port.messages
    assert [number for number in numbers if read[number] == 0] == [0]
    assert sum(read[number] == number for number in numbers) >= 70


def test_every_block_of_ours_has_an_id(void, mc):
    count = len(void.registry.names)
    for number in range(count):
        void.set_block((SPAWN[0] + number // 50, SPAWN[1], SPAWN[2] + number % 50), number)
    numbers = list(mc.getBlocks(0, 0, 0, count // 50, 0, 49))[:count]
    assert [name for name, n in zip(void.registry.names, numbers, strict=True) if not n] == ["air"]


def test_the_halves_of_a_door_agree(void, mc):
    mc.setBlock(0, 0, 5, 64, 2)
    mc.setBlock(0, 1, 5, 64, 9)
    assert [mc.getBlockWithData(0, y, 5).data for y in (0, 1)] == [2, 9]
    assert at(void, 0, 1, 5) == "oak_door[facing=west,half=upper,hinge=right]"


def test_boxes_take_corners_in_any_order_and_end_at_the_worlds_ends(mc):
    mc.setBlocks(40, 999, 40, -40, 200, -40, block.STONE)
    assert [mc.getHeight(x, 0) for x in (40, 41)] == [205, -51]
    assert mc.getBlock(0, 206, 0) == mc.getBlock(0, -999, 0) == 0
    for cell, number in (((1, 0, 0), 1), ((0, 1, 0), 2), ((0, 0, 1), 3)):
        mc.setBlock(cell, number)
    assert list(mc.getBlocks(1, 1, 1, 0, 0, 0)) == [0, 3, 1, 0, 2, 0, 0, 0]


def test_the_player_is_moved_and_turned(game, mc):
    assert tuple(mc.player.getTilePos()) == (0, 0, 0)
    mc.player.setPos(-1.25, 9.5, 3)
    assert (tuple(mc.player.getPos()), game.player.body.feet) == (
        (-1.25, 9.5, 3),
        (98.75, 59.5, -197),
    )
    (me,) = mc.getPlayerEntityIds()
    mc.entity.setTilePos(me, -7, 1, 2)
    assert tuple(mc.entity.getTilePos(me)) == (-7, 1, 2)
    mc.player.setDirection(1, -1, 0)
    assert (mc.player.getRotation(), mc.player.getPitch()) == pytest.approx((270, 45))
    mc.player.setRotation(90)
    mc.player.setPitch(0)
    assert tuple(mc.player.getDirection()) == pytest.approx((-1, 0, 0))
    for impossible in ("nan", "inf", 1e300):
        mc.player.setPos(0, impossible, 0)
        mc.player.setPitch(impossible)
    assert (mc.player.getTilePos().y, mc.player.getPitch()) == (1, 0)


def test_a_right_click_is_a_hit_and_builds_nothing_while_a_script_listens(void, game, mc):
    fill(void, (100, 51, -197), (100, 51, -197), "stone")
    assert mc.events.pollBlockHits() == []
    game.press(Action.PLACE, 0)
    (hit,) = mc.events.pollBlockHits()
    assert (tuple(hit.pos), hit.face, at(void, 0, 1, 2)) == ((0, 1, 3), 2, "air")
    game.press(Action.PLACE, 0)
    mc.events.clearAll()
    mc.setting("world_immutable", True)
    assert mc.events.pollBlockHits() == []
    game.press(Action.BREAK, 0)
    assert at(void, 0, 1, 3) == "stone"


def test_a_script_is_known_to_the_game_by_the_time_it_gets_an_answer(port, connect, monkeypatch):
    def start_and_stall(connection):
        threading.Thread.start(connection)
        time.sleep(0.3)

    monkeypatch.setattr(Connection, "start", start_and_stall)
    connect().getBlock(0, 0, 0)
    assert len(port.connections) == 1


def test_chat_goes_both_ways_as_it_is(mc, port):
    mc.postToChat(text := "Hé, (you), <b>새</b>)")
    assert mc.events.pollChatPosts() == []
    assert list(port.messages) == [text]
    mc.postToChat("two\nlines")
    mc.getBlock(0, 0, 0)
    assert list(port.messages)[1:] == ["two", "lines"]
    port.post("yes, please")
    assert [post.message for post in mc.events.pollChatPosts()] == ["yes, please"]


def test_a_checkpoint_can_be_gone_back_to_again_and_again(mc):
    mc.setBlock(0, 5, 0, 1)
    mc.saveCheckpoint()
    for _ in range(2):
        mc.setBlocks(-50, 5, -50, 50, 5, 50, 4)
        mc.setBlock(500, 5, 0, 4)
        mc.restoreCheckpoint()
        assert [mc.getBlock(x, 5, 0) for x in (0, 50, 500)] == [1, 0, 0]


def test_a_script_is_one_step_to_undo_and_the_game_hears_of_all_it_builds(void, mc):
    heard = []
    void.watchers.append(heard.append)
    for x in range(40):
        mc.setBlock(x, 5, 0, 1)
    eventually(lambda: sum(box.volume for box in heard) == 40)
    assert (void.history.undo(), void.history.undo()) == (True, False)
    assert set(mc.getBlocks(0, 5, 0, 39, 5, 0)) == {0}


def test_a_running_script_and_the_players_undo_keep_out_of_each_others_way(void, mc):
    def script_sets(y):
        mc.setBlock(0, y, 0, 1)
        mc.setBlocks(0, y, 0, 0, y, 0, 1)
        mc.getBlock(0, y, 0)

    script_sets(5)
    void.history.begin_step()
    fill(void, (101, 55, -200), (101, 55, -200), "glass")
    script_sets(5)
    void.history.undo()
    assert (at(void, 0, 5, 0), at(void, 1, 5, 0)) == ("stone", "air")
    script_sets(6)
    assert (void.history.redo(), at(void, 0, 6, 0)) == (False, "stone")


def test_a_script_that_outlives_the_game_gets_an_error(port, mc):
    mc.getBlock(0, 0, 0)
    port.close()
    with pytest.raises(ConnectionError):
        mc.conn.socket.recv(1)  # an empty read would keep mcpi in a loop


def test_what_was_sent_before_a_script_ended_is_built_even_as_the_game_ends(void, port, mc):
    mc.getBlock(0, 0, 0)
    mc.conn.socket.sendall(b"".join(b"world.setBlock(%d,9,0,1)\r\n" % x for x in range(3000)))
    mc.conn.socket.close()
    port.close()
    assert at(void, 2999, 9, 0) == "stone"


STATEMENTS = [
    b"world.setBlock(1,2)",
    b"world.setBlock(a,b,c,d)",
    b"world.setBlock(0,0,0,999)",
    b"",
    b"world.setBlock(1,2,3,4",
    b"camera.mode.setFixed()",
    b"no.such(1)",
    b"\xff\xfe(",
    b"rest of a chat)",
    b"chat.post(" + b"a" * 40_000 + b")",
    b"world.setBlocks(0,0,0,99999,200,99999,1)",
]
QUESTIONS = [
    b"world.getBlock(1,2)",
    b"world.getBlock(1,2,3",
    b"world.getNothing()",
    b"world.getBlock",
    b"world.getHeight(nan,1)",
    b"entity.getPos(7)",
    b"world.spawnEntity(0,0,0,5)",
    b"world.getBlocks(0,0,0,9999,99,9999)",
    b"world.getBlock(" + b"1" * 40_000 + b")",
]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(STATEMENTS + QUESTIONS), max_size=6))
def test_a_broken_line_never_puts_a_later_reply_out_of_step(port, lines):
    with socket.create_connection(("127.0.0.1", port.number), 60) as client:
        client.sendall(b"\n".join([b"world.getPlayerIds()", *lines, b"player.getTile()\n"]))
        client.shutdown(socket.SHUT_WR)
        replies = client.makefile().read().splitlines()
    assert replies == ["1", *["Fail" for line in lines if line in QUESTIONS], "0,0,0"]


def test_the_client_is_told_that_a_question_failed_and_the_player_why(mc, port):
    with pytest.raises(RequestError):
        mc.spawnEntity(0, 0, 0, 5)
    assert "spawnEntity" in port.messages[0]


@pytest.mark.parametrize(
    "start",
    [b"POST / HTTP/1.1\r\n", b"GET /" + b"a" * 50_000 + b" HTTP/1.1\r\n", b"\x16\x03\x01\n"],
)
@pytest.mark.parametrize("first_bytes", [2, 10**6])
def test_a_web_page_cannot_edit_the_world(void, port, start, first_bytes):
    request = start + b"Host: localhost\r\n\r\nworld.setBlock(0,5,0,1)\nworld.getBlock(0,5,0)\n"
    with (
        socket.create_connection(("127.0.0.1", port.number), 60) as client,
        suppress(ConnectionError),
    ):
        client.sendall(request[:first_bytes])
        time.sleep(0.05)
        client.sendall(request[first_bytes:])
        assert client.recv(100) == b""
    assert at(void, 0, 5, 0) == "air"


def test_a_flood_and_a_stalled_client_hold_up_neither_the_game_nor_another_script(
    game, port, connect
):
    flood, stalled = (connect().conn.socket for _ in range(2))
    stalled.sendall(b"world.getBlocks(0,0,0,99,49,99)\n" * 40)

    def pour():
        with suppress(OSError):
            while True:
                flood.sendall(b"world.setBlock(5,5,5,1)\nworld.setBlock(5,5,5,4)\n" * 1000)

    threading.Thread(target=pour, daemon=True).start()
    other = connect()
    eventually(lambda: other.getBlock(5, 5, 5))
    for _ in range(100):
        with game.turns:
            game.advance(1 / 60)
    port.close()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("script")]


def test_it_listens_on_loopback_only_and_says_when_the_port_is_taken(port):
    assert port._listener.getsockname()[0] == "127.0.0.1"
    with pytest.raises(OverhangError, match="--port"):
        ScriptingPort(port.number).open()
