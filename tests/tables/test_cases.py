"""Small files of the kinds that loggers, serial monitors and spreadsheets write."""

import datetime
import io
from pathlib import Path

import numpy as np
import openpyxl
import pytest

CASES = Path(__file__).with_name("cases")
XY = ("-x", "x", "-y", "y")


def coefficients(result):
    return [result["intercept"], *result["slopes"]]


@pytest.mark.parametrize(
    ("name", "words", "expected", "rows"),
    [
        ("bracketed_ms.txt", ("-x", 2, "-y", 5), [0, 0.01], 4),
        ("german_thousands.tsv", ("--decimal", "comma"), [0, 500], 4),
        ("total_in_second_column.csv", ("-x", "rotations", "-y", "distance"), [0, 17.55], 4),
        ("status_rows.csv", ("-x", 1, "-y", 3), [21.8, 0.028], 4),
        ("serial_monitor.txt", (), [0.5, 0.01], 4),
        ("clock_time.csv", (), [20, 0.05], 4),
        ("units_in_cells.csv", (), [-5, 10.2], 4),
        ("windows_1252.csv", (), [893, 111], 5),
        ("units_row.txt", ("-x", "time", "-y", "force"), [1, 2], 4),
        ("units_row.txt", (), [1, 2], 4),
        ("two_brackets.csv", ("-x", "time (speed)", "-y", "speed"), [0.5, 1], 3),
        ("two_brackets.csv", ("-x", "time", "-y", "height"), [1, 2], 3),
        ("no_echo.csv", ("--where", "echo_mm<2550"), [10, 1], 5),
        ("curve.csv", ("--degree", 2), [1, 1, 1], 5),
        ("through_origin.csv", ("--through-origin",), [0, 1040 / 534], 4),
    ],
)
def test_a_case_gives_its_right_value(fit, name, words, expected, rows):
    result = fit.one((CASES / name).read_bytes(), *words)
    assert coefficients(result) == pytest.approx(expected, rel=1e-12, abs=0)
    assert result["rows_used"] == rows


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("status_rows.csv", "column 3 = 21.8 + 0.028 * column 1\n"),
        ("bracketed_ms.txt", "level = 0 + 0.01 * column 2\n"),
        ("units_row.txt", "Force (N) = 1 + 2 * Time (seconds)\n"),
    ],
)
def test_only_a_header_or_a_label_names_a_column(fit, name, start):
    assert fit.text((CASES / name).read_bytes()).startswith(start)


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ((CASES / "german_thousands.tsv").read_text(), "Line 3 has 1.000 for y"),
        ("x,y\n1,500\n2,1.000\n3,1.500\n", "Line 3 has 1.000 for y"),
        ("x;y\n1;500\n2;1,000\n3;1,500\n", "Line 3 has 1,000 for y"),
        ("x,y\n(1),2\n(2),4\n(3),7\n", "Every number for x is in brackets"),
        ("x,y\n1,900 mV\n2,1.2 V\n3,1.5 V\n", "line 3 has '1.2 V', and line 2 has '900 mV'"),
        ("1 900 mV\n2 1.2 V\n3 1.5 V\n", "mixes units or labels"),
        ("I (10) a: 1\nI (20) b: 50\nI (30) a: 3\nI (40) b: 50\n", "mixes units or labels"),
        ("x,y\n01/02/2024,1\n01/03/2024,2\n", "--dates day-first"),
        ("x,y\n13/02/2024,1\n14/02/2024,1\n02/15/2024,2\n", "--dates day-first"),
    ],
)
def test_what_could_mean_two_things_is_asked(fit, contents, message):
    assert message in fit.refusal(contents)


def rows(form, header=""):
    """On y = 1 + 2 x."""
    return header + "".join(form.format(x=x, y=1 + 2 * x) + "\n" for x in (1, 2, 4, 5))


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        (rows("09:15:0{x}.250 -> {x},{y}", "09:15:00.100 -> Ready\n09:15:00.200 -> x,y\n"), XY),
        (rows("09:15:0{x}.250 > {x}\t{y}"), ("-x", 1, "-y", 2)),
        (rows("09:15:0{x}.250 -> {x} {y}"), ("-x", 3, "-y", 4)),
        (rows("00:00:0{x}.000 -> {y}"), ()),
        (rows("00:00:0{x}:000 -> 7,{y}"), ("-x", "time", "-y", 2)),
        (rows("[2024-05-01 10:00:0{x}] {x};{y}"), ()),
        (rows("[    {x}.000000] level: {y}"), ()),
        (rows("\x1b[0;32mI ({x}) probe: level: {y}\x1b[0m"), ()),
        (rows("I ({x}) probe: y: {y}, raw: 7"), ("-x", 2, "-y", "y")),
        (rows("x:{x},y:{y}"), XY),
        (rows("x={x} y={y}"), XY),
        (rows("x = {x} y = {y}"), XY),
        (rows("({x}, {y})"), ()),
        (rows("09:15:0{x}.250 {x},{y}.0"), ()),
        ("2024-01-01,10:00:00,1\n2024-01-01,10:00:01,3\n2024-01-01,10:00:02,5\n2024-01-02,10:00:00,172801", ()),
        (rows("a,b,{x},{y}", "who,group,x,y\n") + ",Class average,3,99\n", XY),
        (rows("X: {x} mm, Y: {y}.0 V"), XY),
        (rows("{x} mm {y} V", "x y\n"), XY),
        (rows("${x},{y} m/s²", "x,y\n"), XY),
        (rows("{x},0 °C;{y},0 €", "x;y\n"), XY),
        (rows("{x},{y}", "x (cm),y\n").replace("4,", "4 cm,"), XY),
        (rows("{x},{y}", "5V,10V\n"), ("-x", "5V", "-y", "10V")),
        (rows("{x},{y}", "x,y\nfurlongs,bushels\n"), XY),
        (rows("{x},{y}", "x,y\nINFO,booting\n"), ()),
        (rows("{x},Range,{y}", "x,kind,y\n0,Info,Booting\n"), XY),
        (rows("a,b,{x},{y}", "who,group,x,y\n") + ",Average,3,99\n,Max,5,99\n", XY),
        (rows("a,{x},{y}", "who,x,y\n") + "Yhteensä,12,28\n", XY),
        (rows("max,{x},{y}", "power,x,y\n"), XY),
        (rows("I ({x}) a: {y}\nI (9) b: 50"), ("--where", "3=a:")),
    ],
)
def test_a_log_or_a_sheet_gives_the_clean_result(fit, contents, words):
    result = fit.one(contents, *words)
    assert (*coefficients(result), result["rows_used"]) == pytest.approx((1, 2, 4))


def test_a_stray_unit_is_left_out_and_named(fit):
    result = fit.one(rows("{x},{y}", "x,y\n") + "6,0.013k\n")
    assert coefficients(result) == pytest.approx([1, 2])
    assert result["left_out"][0]["reason"] == "another unit or form for y, such as '0.013k'"


@pytest.mark.parametrize(
    ("times", "words", "values"),
    [
        (["23:59:58", "23:59:59.5", "00:00:02"], (), [86398, 86399.5, 86402]),
        (["20:00:00", "07:00:00", "06:00:00"], (), [72000, 25200, 21600]),
        (["11:30 AM", "12:30 PM", "1:00 PM"], (), [41400, 45000, 46800]),
        (["9:00", "9:30", "11:00"], (), [540, 570, 660]),
        (["0:01.5", "0:59.0", "1:10.25"], (), [1.5, 59, 70.25]),
        (["59:58", "1:00:02", "1:00:09"], (), [3598, 3602, 3609]),
        (["2024-02-28", "2024-03-01", "2024/03/04"], (), [0, 2, 5]),
        (["12/02/2024", "13/02/2024", "1/3/2024"], (), [0, 1, 18]),
        (["2/12/24", "2/13/24", "3/1/24"], (), [0, 1, 18]),
        (["01.02.2024", "02.02.2024", "01.03.2024"], (), [0, 1, 29]),
        (["01/02/2024", "01/03/2024", "02/03/2024"], ("--dates", "month-first"), [0, 1, 32]),
        (["3 May 2024", "04-May-24", '"June 1, 2024"'], (), [0, 1, 29]),
        (["2024-05-01 23:59:59.25", "2024-05-02", "2024-05-02T00:01"], (), [0, 0.75, 60.75]),
        (["2024-05-01T23:59:59.250Z", "2024-05-02T00:00:00Z", "2024-05-02T00:01:00.5Z"], (), [0, 0.75, 61.25]),
        (["2024-05-01 23:59:59", "2024-05-02 00:00:00.123456", "2024-05-02 00:01:00.25"], (), [0, 1.123456, 61.25]),
        (["2024-03-31T01:59:00+01:00", "2024-03-31T03:00:00+0200", "2024-03-31T01:05:00Z"], (), [0, 60, 360]),
    ],
)
def test_times_and_dates_are_numbers(fit, times, words, values):
    result = fit.one(fit.csv(x=times, y=values), *words)
    assert (*coefficients(result), result["rows_used"]) == pytest.approx((0, 1, 3))


@pytest.mark.parametrize(
    ("tests", "used"),
    [(["y>=5"], 4), (["y > 5", "y<=9"], 2), (["y!=5"], 4), (["who!=B"], 3), (["x>00:00:02"], 3), (["who==a"], 3)],
)
def test_where_compares(fit, tests, used):
    table = "who,x,y\n" + "".join(f"{who},00:00:0{x},{1 + 2 * x} mm\n" for x, who in enumerate("ababa", 1))
    assert fit.one(table, *(word for test in tests for word in ("--where", test)))["rows_used"] == used


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for row in cells:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def test_a_workbook_is_read_with_every_digit(fit):
    small = [["Title"], [], [None, "x", "y"], *([None, x, 1.234567891e-12 * x] for x in (1, 2, 4))]
    dated = [["day", "y"], *([datetime.date(2024, 5, day), 3 * day] for day in (1, 2, 4))]
    contents = workbook(notes=[["Read me"]], small=small, dated=dated)
    assert fit.one(contents)["slopes"] == pytest.approx([1.234567891e-12], rel=1e-12, abs=0)
    assert "the sheet 'small'" in fit.text(contents)
    assert coefficients(fit.one(contents, "--sheet", "Dated")) == pytest.approx([3, 3])
    assert "notes, small, dated" in fit.refusal(contents, "--sheet", "other")
    assert "damaged" in fit.refusal(contents[:500])


def test_a_row_with_a_note_beside_it_is_kept(fit):
    result = fit.one((CASES / "side_note.xlsx").read_bytes(), "-x", "grams", "-y", "volts")
    slope, intercept = np.polyfit(range(0, 600, 100), [0.52, 1.01, 1.49, 2.05, 2.48, 3.02], 1)
    assert coefficients(result) == pytest.approx([intercept, slope], rel=1e-12)
    assert coefficients(result) == pytest.approx([0.51380952, 0.00499143])
    assert result["rows_used"] == 6


@pytest.mark.parametrize("margin", [[], [None]])
@pytest.mark.parametrize("row", [0, 1, 3])
@pytest.mark.parametrize("note", [["again, slowly"], [None, 42], [None, "Average", 7], [None, "max load reached"]])
def test_a_note_of_any_kind_leaves_a_workbooks_row_in(fit, note, row, margin):
    cells = [["x", "y"], *([x, 1 + 2 * x] for x in (1, 2, 4, 5))]
    cells[row] += note
    result = fit.one(workbook(sheet=[margin + line for line in cells]))
    assert (*coefficients(result), result["rows_used"]) == pytest.approx((1, 2, 4))


@pytest.mark.parametrize(
    ("contents", "used"),
    [
        (rows("{x},{y}", "x,y\n") + "6,13,zeroed here\n", 5),
        (rows("{x};{y};;", "x;y;;\n") + "6;13;;2nd try\n", 5),
        (rows("{x},{y},0", "x,y,z\n") + "6,5,14,n/a\n", 4),
        (rows("{x},{y},a", "x,y,who\n") + "6,5,14,a\n", 4),
        (rows("{x},{y},,", "x,y,,\n") + "6,5,14,,\n", 4),
        (rows("{x},{y},", "x,y,\n") + "3,99,Average\n", 4),
    ],
)
def test_a_note_in_text_is_told_from_a_stray_separator_and_from_a_label(fit, contents, used):
    result = fit.one(contents, *XY)
    assert (*coefficients(result), result["rows_used"]) == pytest.approx((1, 2, used))
