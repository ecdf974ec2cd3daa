"""Files as people have them. Every table here lies on y = 1.5 + 2 x."""

import pytest

from showbot_host.tables import body, reader, text

CLEAN = "x,y\n-1,-0.5\n2.25,6\n3,7.5\n1200,2401.5\n"
ROWS = CLEAN.removeprefix("x,y\n")
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
PROSE = "Bench notes, 3 May\n\nB0 1.5 0.25\nB1 2.0 0.75\n" + "More words.\n" * 50
SAME_TABLE = {
    "comma and space": CLEAN.replace(",", ", "),
    "decimal commas": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": SEMICOLONS.replace(";", "\t"),
    "blanks": "  " + CLEAN.replace(",", " \t  ").replace("\n", "  \n   "),
    "blanks and decimal commas": SEMICOLONS.replace(";", " "),
    "blanks and units": "x (mm) y (deg/s)\n" + ROWS.replace(",", " "),
    "bars": CLEAN.replace(",", "|"),
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF, no last line end": CLEAN.strip().replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "Windows code page": ("x / °C,y / µm\n" + ROWS).encode("cp1252"),
    "UTF-16": CLEAN.replace("-", "\u2212").replace(",", "\t").encode("utf-16"),
    "title": "Run 3, Monday\n\n" + CLEAN,
    "padded title": "Run 3,\n,\n" + CLEAN,
    "settings above": "rate,100\ngain,4\n" + CLEAN,
    "prose": PROSE + "Data:  x  y\n" + ROWS.replace(",", "   "),
    "commented header": "# made today\n# x,y\n" + ROWS,
    "separator hint": "sep=;\n" + SEMICOLONS,
    "wrapped names": '"x\n(mm)","y\n(V)"\n' + ROWS,
    "comma and tab": CLEAN.replace(",", ",\t"),
    "errors in the first rows": "x,y\nstarting\n1,bad\n2,bad\n" + ROWS,
    "a start like a compressed file's": "x^2 against time\n" + CLEAN,
    "row of units": "x,y\nmm,V\n" + ROWS,
    "empty rows": CLEAN.replace("\n", "\n\n") + ",\n,\n",
    "capitals and units": " X [cm] ,Y (V)\n" + ROWS,
    "quotes": '"x","y"\n"-1","-0.5"\n"2.25","6"\n"3","7.5"\n"1200","2401.5"\n',
    "quoted decimal commas": 'x,y\n-1,"-0,5"\n"2,25",6\n3,"7,5"\n1200,"2401,5"\n',
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "text columns": 'who,x,y,note\nAl B,-1,-0.5\n"C, D",2.25,6,"two\nlines"\nE,3,7.5,12" rule\nF,1200,2401.5, "a, b"\n',
    "unnamed index": ",x,y\n" + "".join(f"{index},{row}\n" for index, row in enumerate(ROWS.split())),
    "typeset minus": CLEAN.replace("-", "\u2212"),
    "accountants' minus": CLEAN.replace("-1,-0.5", "(1),0.5-"),
    "full-width digits": CLEAN.replace("3,7.5", "\uff13,\uff17.\uff15"),
    "exponents": CLEAN.replace("1200", "+1.2E+03"),
    "thousands commas": CLEAN.replace("1200,2401.5", '"1,200.0","2,401.5"'),
    "thousands points": SEMICOLONS.replace("1200;2401", "1.200,0;2.401"),
    "thousands spaces": SEMICOLONS.replace("1200;2401", "1\xa0200;2 401"),
}


def is_the_line(result, rows=4):
    return (result["intercept"], *result["slopes"], result["rows_used"]) == pytest.approx((1.5, 2, rows))


@pytest.mark.parametrize("contents", SAME_TABLE.values(), ids=SAME_TABLE)
def test_a_file_as_people_save_it_gives_the_clean_result(fit, contents):
    assert is_the_line(fit.one(contents, "-x", "x", "-y", "y"))


@pytest.mark.parametrize("contents", [CLEAN, ROWS, "A title\n" + ROWS, "y,x\n-0.5,-1\n6,2.25\n7.5,3\n9.5,4\n"])
def test_two_columns_need_no_names(fit, contents):
    assert is_the_line(fit.one(contents))


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("5,", "no value for y"),
        ("5,n/a", "no number for y, such as 'n/a'"),
        ("NaN,3", "no number for x"),
        ("5,inf", "no number for y"),
        ("#DIV/0!,3", "no number for x"),
        ("5,1e200", "over 1e+100 for y"),
        ('5,"6', "no number for y"),
        ("5", "too few cells"),
        ("5,1,234", "too many cells"),
        ("5,1,,,9", "too many cells"),
        ("#5,3", "a comment"),
        ("Mean,3", "a total or other summary"),
        ("", "no values"),
    ],
)
@pytest.mark.parametrize("line", [2, 4])
def test_a_row_left_out_is_counted_and_explained(fit, row, reason, line):
    lines = CLEAN.splitlines()
    lines.insert(line - 1, row)
    result = fit.one("\n".join(lines))
    assert is_the_line(result)
    if row or line > 2:  # An empty line under the header is no row.
        (left_out,) = result["left_out"]
        assert left_out["reason"].startswith(reason)
        assert (left_out["rows"], left_out["first_lines"]) == (1, [line])


def test_a_short_row_does_not_hide_a_long_one(fit):
    result = fit.one(CLEAN + "5\n5,1,234\n")
    assert is_the_line(result)
    assert [left_out["reason"] for left_out in result["left_out"]] == ["too few cells", "too many cells"]


def test_a_missing_cell_between_blanks_does_not_shift_the_others(fit):
    result = fit.one("x y z\n1 3.5 9\n2 5.5 9\n3 9\n4 9.5 9\n", "-x", "x", "-y", "y")
    assert is_the_line(result, rows=3)


def test_a_row_of_sums_is_not_a_measurement(fit):
    table = CLEAN + "4,9.5\n1208.25,2424\n"
    assert is_the_line(fit.one(table), rows=5)
    assert "1 row with the total of the rows above (line 7)" in fit.text(table)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_is_split_into_the_same_lines_in_blocks(tmp_path, monkeypatch, end):
    monkeypatch.setattr(text, "_BLOCK_BYTES", 4)
    lines = ["x,y", "", "", "1,é", "22,333", "", "4"]
    (tmp_path / "table.csv").write_bytes(end.join(lines).encode())
    assert text.read_lines(tmp_path / "table.csv")[0].to_list() == lines


def test_rows_keep_their_line_numbers_across_blocks(fit, monkeypatch):
    monkeypatch.setattr(body, "_BLOCK_LINES", 7)
    rows = "".join(f'{x},{1.5 + 2 * x},"a,\nb"\n' if x % 7 == 6 else f"{x},{1.5 + 2 * x},c\n" for x in range(30))
    result = fit.one("x,y,note\n" + rows + "\n" * 40 + "1,oops,d\n", "-x", "x", "-y", "y")
    assert is_the_line(result, rows=30)
    assert result["left_out"][-1]["first_lines"] == [76]


@pytest.mark.parametrize(
    ("contents", "value", "mark"),
    [
        ('x,y\n2,5.5\n"1,200",2401.5\n3,7.5\n', "1,200", "point"),
        ("x;y\n2;5,5\n1.200;2401,5\n3;7,5\n", "1.200", "comma"),
        ("x\ty\n0.25\t2\n1,200\t2401.5\n3\t7.5\n", "1,200", "point"),
    ],
)
def test_a_doubtful_number_stops_the_fit_until_the_mark_is_named(fit, contents, value, mark):
    message = fit.refusal(contents)
    assert f"Line 3 has {value} for x" in message
    assert f"--decimal {mark} for the first" in message
    assert is_the_line(fit.one(contents, "--decimal", mark), rows=3)


@pytest.mark.parametrize("first_row", ["2;5,5\n", "2;6\n"], ids=["decimal commas", "whole numbers"])
def test_a_doubtful_number_is_noticed_far_down_a_file(fit, first_row):
    assert "Line 1502 has 1.200 for x" in fit.refusal("x;y\n" + first_row * 1500 + "1.200;2401\n")


def test_three_decimal_commas_throughout_are_decimals_between_semicolons(fit):
    assert is_the_line(fit.one("x;y\n1,125;3,750\n2,000;5,500\n3,250;8,000\n"), rows=3)


def test_skip_passes_over_a_preamble_that_looks_like_rows(fit):
    table = "7,9\n8,1\n" + CLEAN
    assert "--skip 2" in fit.refusal(table)
    assert is_the_line(fit.one(table, "--skip", 2))


def test_lines_above_the_rows_are_accounted_for(fit):
    assert "Lines 1 to 2 are passed over" in fit.text("Title\n\n" + CLEAN)
    assert "Line 1 is taken as the header" in fit.text("about 1,5\n" + ROWS)


def test_where_picks_rows_by_text_or_number(fit):
    table = "set,run,x,y\nA,1.0,1,3.5\nB,1,1,9\nA,1,2,5.5\nA,2,2,9\n"
    assert is_the_line(fit.one(table, "-x", "x", "-y", "y", "--where", "set=a", "--where", "run=1"), rows=2)


def test_true_and_false_are_one_and_zero(fit):
    assert is_the_line(fit.one("x,y\nTrue,3.5\nFalse,1.5\nTRUE,3.5\n"), rows=3)


@pytest.mark.parametrize(
    ("contents", "words", "message"),
    [
        ("", (), "is empty"),
        ("x,y\n", (), "no rows of numbers"),
        ("when\n2024-02-13 09:15:00\n2024-02-14 11:20:30\n", (), "a fit needs two columns"),
        ("when,y\n2024-02-13 09:15:00,\n2024-02-14 11:20:30,\n", (), "Only when has values"),
        ("x,y\n1,2\n", (), "at least 2 rows"),
        (b"\x89PNG" + bytes(99), (), "neither text nor"),
        ("1," * 60_000, (), "a line of over"),
        ("x,y\n1,5,2,5\n2,5,3,5\n", (), "Line 1 has 2 names, but line 2 has 4 cells"),
        (CLEAN + "\nt,v\n1,2\n", (), "Line 7, 't,v', seems to head another table"),
        ("a,b,c\n1,2,3\n", (), "   3  c  such as 3"),
        ("t (s),t (ms),c\n1,2,3\n", ("-x", "t", "-y", "c"), "Several columns"),
        (CLEAN, ("-x", "3"), "no column '3'"),
        (CLEAN, ("-x", "x", "-y", "1"), "both an input and an output"),
        (CLEAN, ("--skip", 9), "nothing after line 9"),
        (CLEAN, ("--skip", -1), "0 or more"),
        (CLEAN, ("--where", "x<big"), "cannot compare with 'big'"),
        (CLEAN, ("--where", "x"), "--where track=3"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_be_fitted_gets_its_cause(fit, contents, words, message):
    assert message in fit.refusal(contents, *words)


@pytest.mark.parametrize(("module", "limit"), [(text, "MAX_FILE_BYTES"), (reader, "MAX_CELLS")])
def test_a_file_over_a_limit_is_refused(fit, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 7)
    assert "Fit a part" in fit.refusal(CLEAN)


def test_names_and_cells_cannot_steer_the_terminal(fit):
    assert "\x1b" not in fit.text("\x1b[2Ja,b\n" + ROWS + "4,\x1b[31m\n")


def test_a_name_is_never_a_pattern(fit):
    assert is_the_line(fit.one("^a.*$,*\n" + ROWS + ",4\n"))
