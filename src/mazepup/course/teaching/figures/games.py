"""The lesson with no code, on paper. Every board, label and number comes from the rules that the lab plays by."""

from collections.abc import Iterable, Sequence

from mazepup import worlds
from mazepup.basics.markup import Child, Markup, join, marked_up, table, table_row, tag
from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import listing, sentences
from mazepup.course.activities import jump_game
from mazepup.course.activities.quiz import QUIZ
from mazepup.course.format import prose
from mazepup.course.format.shapes import Course
from mazepup.course.teaching.plan_page import in_minutes, links, spans
from mazepup.pictures.artwork import art
from mazepup.pictures.dice_sheet import DicePicture
from mazepup.pictures.game_board import BEADS, BoardPicture, at, piece, words
from mazepup.training.games.dice import DiceRobot, sheet_rules
from mazepup.training.games.machine import Matchboxes
from mazepup.worlds.games import GAMES
from mazepup.worlds.games.coins import Coins
from mazepup.worlds.games.hexapawn import Hexapawn
from mazepup.worlds.games.noughts import NoughtsAndCrosses

CUT = "border:0.2mm dashed #555"
SPARE_BEADS = 12  # Of each letter, for rewards.


def _drawing(shapes: Child, width: float, height: float, millimetres: float, told: str) -> Markup:
    size = f"width:{millimetres}mm;margin:auto"
    box = f"-3 -3 {width + 6} {height + 6}"
    return tag("svg", shapes, viewBox=box, style=size, role="img", aria_label=told, class_="mp-picture")


def _sized(picture: BoardPicture, millimetres: float, told: str = "") -> Markup:
    width, height, shapes = picture.shapes()
    return _drawing(shapes, width, height, millimetres, told or picture.sentence())


def _to_fit(picture: BoardPicture | DicePicture) -> Markup:
    width, height, shapes = picture.shapes()
    box = f"-3 -3 {width + 6} {height + 6}"
    return tag("svg", shapes, viewBox=box, role="img", aria_label=picture.sentence(), class_="mp-picture")


def _cut_outs(items: Iterable[Child], millimetres: float, padding: float = 1.5) -> Markup:
    cells = [tag("div", item, style=f"{CUT};padding:{padding}mm;break-inside:avoid") for item in items]
    grid = f"display:grid;grid-template-columns:repeat(auto-fill,{millimetres}mm);margin:2mm 0 3mm"
    return tag("div", cells, style=f"{grid};text-align:center;font-size:9pt;line-height:1.2")


def _table(head: Sequence[str], rows: Iterable[Sequence[Child]], **attributes: str) -> Markup:
    return table(head, map(table_row, rows), **attributes)


def _token(label: str, millimetres: float) -> Markup:
    ring = tag("circle", cx=50, cy=50, r=46, fill="none", stroke="#000", stroke_width=4)
    return _drawing([ring, words(label, 50, 50, 60 if len(label) == 1 else 27)], 100, 100, millimetres, label)


def rules(course: Course, game: str) -> str:
    """The rules of "coins" or "hexapawn"."""
    return phrase(Coins.rules if game == "coins" else Hexapawn.rules)


def coin_board(course: Course) -> Markup:
    """A place for each coin, and each of the machine's boxes with a place for each of its stones."""
    game = Coins()
    places = [_token(str(coin), 26) for coin in range(1, game.start + 1)]
    boxes = [
        tag(
            "div",
            tag("p", tag("strong", plural("{n} coin left", "{n} coins left", coins))),
            [tag("p", _token(phrase("take {coins}", coins=take), 20)) for take in box],
            style="flex:1;padding:2mm;border:0.5mm solid #000;border-radius:3mm;text-align:center",
        )
        for coins, box in Matchboxes(game).boxes.items()
    ]
    return join(
        tag("div", places, class_="row"), tag("h2", phrase("The machine's boxes")), tag("div", boxes, class_="row")
    )


def coin_pieces(course: Course) -> Markup:
    """The stones and the coins, to cut out."""
    game = Coins()
    stones = [_token(phrase("take {coins}", coins=take), 19) for box in Matchboxes(game).boxes.values() for take in box]
    return join(
        _cut_outs(stones, 23), _cut_outs([_drawing(piece("o"), 100, 100, 19, phrase("A coin"))] * game.start, 23)
    )


def score_strip(course: Course, counted: str, length: str) -> Markup:
    """A row of numbered spaces to fill in, for each "round" or each "game"."""
    numbers = [str(place) for place in range(1, int(length) + 1)]
    top, side = (phrase("Round"), phrase("Points")) if counted == "round" else (phrase("Game"), phrase("Winner"))
    return _table([top, *numbers], [[side, *[""] * len(numbers)]], class_="grid")


def hexapawn_board(course: Course) -> Markup:
    """An empty board, and six pawns to cut out."""
    empty = BoardPicture(Hexapawn().board(".../.../... w"))
    pawns = [_drawing(piece(pawn), 100, 100, 25, phrase("A pawn")) for pawn in "wwwbbb"]
    return join(tag("p", _sized(empty, 112)), _cut_outs(pawns, 29.5))


def hexapawn_labels(course: Course, first: str, last: str) -> Markup:
    """Some of the labels, each with the beads that its box starts with."""
    boxes = list(Matchboxes(Hexapawn()).boxes.values())[int(first) - 1 : int(last)]
    labels = (
        [
            marked_up(
                "{box}, move {turn}", box=tag("strong", phrase("Box {number}", number=box.number)), turn=box.turn
            ),
            _sized(box.picture(), 27),
        ]
        for box in boxes
    )
    return _cut_outs(labels, 30, padding=1.2)


def hexapawn_beads(course: Course) -> Markup:
    """Enough lettered beads to fill every box, and some over."""
    sizes = [len(box) for box in Matchboxes(Hexapawn()).boxes.values()]
    amounts = [sum(size > slot for size in sizes) + SPARE_BEADS for slot in range(len(BEADS))]
    letters = [letter for (_, letter), amount in zip(BEADS, amounts, strict=True) for _ in range(amount)]
    return _cut_outs((tag("strong", letter, style="font-size:17pt") for letter in letters), 11.2, padding=1.8)


def menace_labels(course: Course, first: str, last: str) -> Markup:
    """Some of the labels. Each numbered square needs beads with that number."""
    game, labels = NoughtsAndCrosses(), []
    for box in list(Matchboxes(game).boxes.values())[int(first) - 1 : int(last)]:
        board, beads = game.board(box.position), box[box.moves[0]]
        numbered = BoardPicture(board, {square: square for square in box})
        told = sentences(BoardPicture(board).sentence(), phrase("Beads for squares {squares}.", squares=listing(box)))
        label = marked_up("{box}: {beads} each", box=tag("strong", f"#{box.number}"), beads=beads)
        labels.append([label, _sized(numbered, 19.5, told)])
    return _cut_outs(labels, 22.4, padding=1)


def dice_sheet(course: Course, name: str, millimetres: str) -> Markup:
    """A maze with room to write on every arrow."""
    picture = DiceRobot(name, seed=1).picture(blank=True)
    width, height, shapes = picture.shapes()
    return tag("p", _drawing(shapes, width, height, float(millimetres), picture.sentence()))


def dice_answer(course: Course, name: str, seed: str) -> Markup:
    """One robot's finished sheet."""
    picture = DiceRobot(name, seed=int(seed)).finish().picture(waiting=True)
    width, height, shapes = picture.shapes()
    return tag("figure", _drawing(shapes, width, height, 62, picture.sentence()), tag("figcaption", picture.caption))


def dice_rules(course: Course) -> Markup:
    """The rules of the dice maze."""
    return tag("ol", [tag("li", rule) for rule in sheet_rules()])


def quiz_sheet(course: Course) -> Markup:
    """The ten statements, with a space to tick."""
    box = tag("div", style="width:8mm;height:8mm;margin:3mm 0;border:0.3mm solid #000;border-radius:1mm")
    rows = ([tag("strong", place), phrase(statement.text), box, box] for place, statement in enumerate(QUIZ, 1))
    return _table([phrase("No."), phrase("Statement"), phrase("True"), phrase("False")], rows)


def quiz_answers(course: Course) -> Markup:
    """The ten statements, each with its answer and its reason."""
    return tag(
        "ol",
        [
            tag(
                "li",
                phrase(item.text),
                " ",
                tag("strong", phrase("True.") if item.true else phrase("False.")),
                " ",
                phrase(item.reason),
            )
            for item in QUIZ
        ],
    )


def agenda(course: Course) -> Markup:
    """The parts of the lesson."""
    lesson = course.lessons["no-code"]
    rows = (
        [
            in_minutes(span).replace(" ", "\u00a0"),
            tag("strong", part.title),
            prose.inline(part.notes),
            links(course, part.tasks, "; "),
        ]
        for part, span in zip(lesson.parts, spans(lesson), strict=True)
    )
    return _table([phrase("Minutes"), phrase("Part"), phrase("What happens"), phrase("Tasks in the lab")], rows)


def scene(course: Course, name: str) -> Markup:
    """A picture for a slide: the "pup" with its treat, or a "fort" of boxes with a pup inside and one outside."""
    rows = ["pg"] if name == "pup" else ["..bbb", "p.bpb", "..bbb"]
    kinds = {"p": "pup", "g": "goal", "b": "box"}
    things = [
        at((row, column), art(kinds[sign]))
        for row, line in enumerate(rows)
        for column, sign in enumerate(line)
        if sign in kinds
    ]
    told = (
        phrase("A robot pup and a treat.")
        if name == "pup"
        else phrase("One robot pup hides from another in a ring of boxes.")
    )
    return tag(
        "svg",
        things,
        viewBox=f"0 0 {100 * len(rows[0])} {100 * len(rows)}",
        role="img",
        aria_label=told,
        class_="mp-picture",
    )


def noughts(course: Course, position: str) -> Markup:
    """A board of noughts and crosses, for a slide."""
    return _to_fit(BoardPicture(NoughtsAndCrosses().board(position)))


def first_box(course: Course, game: str) -> Markup:
    """A machine's first box, for a slide."""
    return _to_fit(next(iter(Matchboxes(getattr(worlds, GAMES[game])()).boxes.values())).picture())


def dice_start(course: Course) -> Markup:
    """The advanced sheet before any roll, for a slide."""
    return _to_fit(DiceRobot("advanced", seed=1).picture())


def jump(course: Course, counts: str) -> Markup:
    """The jumping game alone, or with the table that is learnt when it `counts` rewards "now" or in the "future"."""
    agent = jump_game.new_agent(counts == "future")
    for action in jump_game.script(counts == "future"):
        agent.step(action)
    return tag("div", jump_game.track(1), None if counts == "nothing" else jump_game.table(agent))
