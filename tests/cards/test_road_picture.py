"""The road, as a picture and as text."""

import io
import threading

import msgspec
from PIL import Image

from bot.cards import road_picture
from bot.cards.brief import brief
from bot.cards.pictures import painted
from bot.model.pictures import Lane, Racer, RoadPicture
from bot.model.record import Report
from tests.support.discord_sim import text_of


def road(*pursuers):
    fox = Racer(name="Fox", is_quarry=True, damage="light damage")
    return RoadPicture((Lane("Quarry", (fox,)), Lane("Close"), Lane("Medium", pursuers)))


def card_of(picture):
    return brief(
        msgspec.json.decode(msgspec.json.encode(Report(title="Round 1", entries=(picture,))), type=Report)
    )


def in_grey(picture):
    return Image.open(io.BytesIO(road_picture.png(picture))).convert("L").tobytes()


def test_a_card_has_the_road_as_text_until_it_is_painted():
    card = card_of(road(Racer(name="Cop", acts=True, wrong_way=True)))
    assert [each.text for each in card.lines] == [
        "┃◆┃ Quarry: Fox (light damage)",
        "┃┊┃ Close",
        "┃▼┃ Medium: Cop (wrong way)",
    ]
    shown = painted(card)
    assert not shown.lines
    assert shown.files[0].alt_text == (
        "The road, from front to back. Quarry: Fox (quarry, light damage). Close: nobody. "
        "Medium: Cop (pursuer, wrong way, acts now)."
    )


def test_every_difference_shows_without_colour():
    states = [{}, {"acts": True}, {"wrong_way": True}, {"is_quarry": True}, {"damage": "light damage"}]
    assert len({in_grey(road(Racer(name="Cop", **each))) for each in states}) == len(states)


def test_the_text_stays_where_the_picture_cannot_tell_all():
    crowd = painted(card_of(road(*(Racer(name=f"Patrol car number {n}") for n in range(99)))))
    assert "number 11 and 87 more" in crowd.text and len(crowd.files[0].alt_text) <= 1024
    assert "警察" in painted(card_of(road(Racer(name="警察")))).text


def test_the_terminal_tables_json_has_the_text_and_no_file(table):
    table("/chase start\n/chase add name:Fox side:quarry\n/chase add name:Cop side:pursuer")
    turn = table("/chase next")
    assert "Medium: Cop" in turn.text and turn.files == {}


async def first_turn(server):
    await server.slash(server.gm, "chase start")
    await server.slash(server.gm, "chase add", name="Fox", side="quarry")
    await server.slash(server.gm, "chase add", name="Cop", side="pursuer")
    return (await server.slash(server.gm, "chase next")).response.message


async def test_discord_gets_the_picture_with_alt_text_drawn_off_the_event_loop(server, monkeypatch):
    threads, png = [], road_picture.png
    monkeypatch.setattr(
        road_picture, "png", lambda each: threads.append(threading.current_thread()) or png(each)
    )
    card = await first_turn(server)
    assert "road.png" in card.embeds[0].image.url and "┃" not in text_of(card)
    assert "Medium: Cop (pursuer" in card.attachments[0].description
    assert threads and threading.current_thread() not in threads


async def test_without_attach_files_the_road_is_text(server, monkeypatch):
    monkeypatch.setattr("bot.client.reply.may_attach", lambda _: False)
    card = await first_turn(server)
    assert "Medium: Cop" in text_of(card) and not card.attachments
