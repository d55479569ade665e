"""The Spark driver of `chorus spark`. It moves rows; the chorus binary judges them.

Its one argument is the plan: JSON in base64, since YARN rewrites {{ and }} in an
argument (SPARK-17814). No name or path of the user's is ever put into SQL or a
shell command: columns are renamed by position, and the task is in base64 too.
"""
from __future__ import annotations

import base64
import json
import re
import sys
import unicodedata
import uuid
from functools import reduce
from typing import Any

from py4j.java_gateway import JavaObject
from pyspark import StorageLevel
from pyspark.sql import Column, DataFrame, DataFrameReader, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.types import (
    ArrayType,
    DataType,
    DoubleType,
    FloatType,
    MapType,
    StringType,
    StructType,
)

Json = dict[str, Any]

SAMPLE_ROWS = 20_000
HEADER_ROWS = 3  # the most that a survey has
SETTINGS = {
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.caseSensitive": "true",
    "spark.sql.legacy.javaCharsets": "true",
    # With pruning, a row of the wrong width is read without complaint.
    "spark.sql.csv.parser.columnPruning.enabled": "false",
    "spark.sql.optimizer.canChangeCachedPlanOutputPartitioning": "true",
}
CSV = {"header": "true", "multiLine": "true", "escape": '"', "enforceSchema": "false", "unescapedQuoteHandling": "RAISE_ERROR"}
READERS = {
    "csv": ("csv", CSV),
    "tsv": ("csv", {**CSV, "sep": "\t"}),
    "jsonl": ("json", {"primitivesAsString": "true"}),
    "parquet": ("parquet", {"mergeSchema": "true"}),
}
FORMAT_OF_ENDING = {"csv": "csv", "tsv": "tsv", "tab": "tsv", "jsonl": "jsonl", "ndjson": "jsonl", "json": "jsonl", "parquet": "parquet"}
ENDINGS = r"(?i)(\.(gz|bz2|zst|zstd|snappy|" + "|".join(FORMAT_OF_ENDING) + "))+$"
RECORDS = ("documents", "duplicates", "empty")  # the counts of a summary that add up to its rows
OVERALL = "_overall.json"  # Spark's readers pass over a name that starts with _
PUBLISHED = re.compile(r"part-\d+\.jsonl|_overall\.json|_SUCCESS|\..*\.crc")

# Memory is bounded by --memory, so the collector may run seldom.
# The shell outlives the worker, so that Spark sees its status however it ends,
# and drains the input, so that Spark reports the worker's error and not a broken pipe.
WORKER = (
    "GOGC=400 ./chorus-worker spark-worker {step} {task}; status=$?; cat >/dev/null; "
    'if [ $status = 126 -o $status = 127 ]; then echo "chorus: the binary cannot run on an executor ($(uname -sm)); '
    'give --binary one built for it with CGO_ENABLED=0" >&2; fi; exit $status'
)


class Failure(Exception):
    """An error that is already worded for the user."""


def tell(kind: str, text: str) -> None:
    print("@chorus " + json.dumps({kind: text}), flush=True)


class Place:
    """A path on any file system that Hadoop knows."""

    def __init__(self, spark: SparkSession, path: str | JavaObject) -> None:
        self.spark = spark
        path = spark._jvm.org.apache.hadoop.fs.Path(path) if isinstance(path, str) else path
        self.fs = path.getFileSystem(spark._jsparkSession.sessionState().newHadoopConf())
        self.path = self.fs.makeQualified(path)
        self.name: str = self.path.getName()

    def __str__(self) -> str:
        return self.path.toString()

    def pattern(self) -> str:
        """Spark takes every path for a pattern, so one that exists is escaped."""
        return re.sub(r"([\\{}\[\]*?])", r"\\\1", str(self)) if self.exists() else str(self)

    def exists(self) -> bool:
        return self.fs.exists(self.path)

    def child(self, name: str) -> Place:
        return Place(self.spark, f"{self}/{name}")

    def beside(self, ending: str) -> Place:
        return Place(self.spark, f"{self}.{ending}")

    def children(self) -> list[Place]:
        return [Place(self.spark, entry.getPath()) for entry in self.fs.listStatus(self.path)]

    def move(self, target: Place) -> None:
        if target.exists() or not self.fs.rename(self.path, target.path):
            raise Failure(f"cannot move {self} to {target}")

    def write(self, text: str) -> None:
        stream = self.fs.create(self.path)
        stream.write(bytearray(text.encode()))
        stream.close()

    def remove(self) -> None:
        self.fs.delete(self.path, True)


def format_of(source: Place) -> str:
    """Finds the format from the first file name that tells it."""
    for match in source.fs.globStatus(Place(source.spark, source.pattern()).path) or []:
        files = source.fs.listFiles(match.getPath(), True)
        while files.hasNext():
            name = files.next().getPath().getName()
            known = [FORMAT_OF_ENDING[ending] for ending in name.lower().split(".")[1:] if ending in FORMAT_OF_ENDING]
            if known and name[0] not in "._":
                return known[-1]
    raise Failure(f"{source}: found no file named .csv, .tsv, .jsonl or .parquet; fix the path, or use --input-format")


def in_digits(number: Column) -> Column:
    """Writes a float as chorus does: 1709290000 and 5, where Java has 1.70929E9 and 5.0."""
    text = number.cast("string")
    digits = F.when(text.contains("E") & F.abs(number).between(1, 1e19), text.cast("decimal(38,18)").cast("string")).otherwise(text)
    return F.regexp_replace(digits, r"\.0*$|(\.\d*[1-9])0+$", "$1")


def leaves(name: str, column: Column, kind: DataType) -> dict[str, Column]:
    """Gives each value as text, under its dotted path."""
    if isinstance(kind, StructType):
        nested = (leaves(f"{name}.{field.name}", column.getField(field.name), field.dataType) for field in kind)
        return {path: leaf for found in nested for path, leaf in found.items()}
    if isinstance(kind, ArrayType) and isinstance(kind.elementType, StringType):
        return {name: F.array_join(column, "\n")}
    if isinstance(kind, (FloatType, DoubleType)):
        return {name: in_digits(column)}
    return {} if isinstance(kind, (ArrayType, MapType)) else {name: column.cast("string")}


def check_last_quotes(source: Place, options: dict[str, str]) -> None:
    """Fails if a CSV file ends inside quotes. Spark would take all the rest for one cell."""
    if options["escape"] != '"' or options.get("quote", '"') != '"' or re.match("(?i)utf-?(16|32)", options.get("encoding", "")):
        return
    separator = re.escape(options.get("delimiter", options.get("sep", ",")))
    lines = source.spark.read.options(**options).text(source.pattern()).select(
        F.replace("value", F.lit('""')).alias("line"), "_metadata.file_path", "_metadata.file_block_start", F.monotonically_increasing_id().alias("place")
    )
    last = lines.where(F.col("line").contains('"')).groupBy("file_path").agg(F.max_by("line", F.struct("file_block_start", "place")).alias("line"))
    if cut := last.where(F.col("line").rlike(f'(^|{separator})"(?! *({separator}|$))[^"]*$')).first():
        raise Failure(f"{cut.file_path}: a quote opens a cell and is never closed; close it, or export the file again: {cut.line[:200]}")


def by_position(read: DataFrame) -> DataFrame:
    values = [F.col("`" + name.replace("`", "``") + "`").alias(f"c{i}") for i, name in enumerate(read.columns)]
    return read.select(*values, F.col("_metadata").alias("file"))


def is_row(cells: list[str | None]) -> Column:
    return reduce(Column.__and__, (F.col(f"c{i}").eqNullSafe(F.lit(cell)) for i, cell in enumerate(cells)))


def check_headers(rows: DataFrame, header: list[Column]) -> None:
    """Fails if a file lacks any row of the header."""
    found = rows.groupBy("file.file_path").agg(F.array(*map(F.max, header)).alias("found"))
    if odd := found.where(F.array_contains("found", False)).first():
        raise Failure(f"{odd.file_path}: its header is not that of the other files; run it apart, or use chorus summarize")


def read_csv(source: Place, loader: DataFrameReader, options: dict[str, str], task: Json) -> tuple[DataFrame, list[str]]:
    """Returns the rows below the header, and the names of their columns."""
    read = loader.load(source.pattern())
    if not read.columns or options["header"].lower() != "true":
        return by_position(read), read.columns
    with_header = loader.schema(read.schema).option("header", "false").load(source.pattern())
    top = [list(row) for row in with_header.take(HEADER_ROWS)]
    named = decide(one_line(source.spark, " ".join(map(json.dumps, top))), "header", task)
    header = [is_row(cells) for cells in top[: named["rows"]]]
    # Spark's own check knows one row, and fails on the blank and repeated names that it has itself replaced.
    if top[: named["rows"]] != [read.columns] and options["enforceSchema"].lower() == "false":
        check_headers(by_position(with_header), header)
        read = with_header
    # Exports that were joined end to end repeat their header.
    return by_position(read).where(~reduce(Column.__or__, header)), named["names"]


class Table:
    """The input, as columns of text."""

    def __init__(self, source: Place, plan: Json) -> None:
        asked = plan["task"]["table"]["options"]
        reader, options = READERS[asked.get("input_format") or format_of(source)]
        options = {**options, "mode": "FAILFAST", **plan.get("read_options", {})}
        if "encoding" in asked:
            options["encoding"] = asked["encoding"]
        loader = source.spark.read.format(reader).options(**options)
        if reader == "csv" and source.pattern() != str(source):
            # To find a header of several lines, Spark would take the escaped path for a pattern again.
            loader.schema(source.spark.read.options(**options).csv(source.pattern(), multiLine=False).schema)
        if reader == "json":
            # A bad line is then met with its file's name at hand.
            loader.schema(source.spark.read.options(**options).json(source.pattern(), mode="DROPMALFORMED").schema)
        if reader == "csv":
            self.rows, names = read_csv(source, loader, options, plan["task"])
        else:
            read = loader.load(source.pattern())
            self.rows, names = by_position(read), read.columns

        self.columns: dict[str, Column] = {}
        self.scale: list[Column] = []  # a row's last cell, where files rate on different scales
        for name, field in zip(names, self.rows.schema):
            self.columns.update(leaves(" ".join(name.split()), F.col(field.name), field.dataType))
        if not self.columns:
            raise Failure(f"{source}: there are no columns")
        if reader == "csv":
            check_last_quotes(source, options)
            blank = reduce(Column.__and__, (F.coalesce(F.trim(cell), F.lit("")) == "" for cell in self.columns.values()))
            self.rows = self.rows.where(~blank)
        if asked.get("group_by") == "file":
            self.columns.setdefault("file", F.regexp_replace("file.file_name", ENDINGS, ""))

    def cells(self, names: list[str]) -> Column:
        return F.array(*(self.columns[name] for name in names), *self.scale).cast("array<string>")

    def tell_scales(self, files: list[list[str]]) -> None:
        """Makes each row say which of these lists its file is in."""
        if files:
            self.scale = [F.coalesce(*(F.when(F.col("file.file_path").isin(paths), str(i)) for i, paths in enumerate(files)))]


def one_line(spark: SparkSession, text: str) -> DataFrame:
    """Unlike createDataFrame, it needs no Python on the executors."""
    return spark.range(1, numPartitions=1).select(F.lit(text).alias("line"))


def pipe(lines: DataFrame, step: str, task: Json) -> DataFrame:
    """Passes each partition of a column named line through a worker."""
    command = WORKER.format(step=step, task=base64.b64encode(json.dumps(task).encode()).decode())
    lines.createOrReplaceTempView(step)
    return lines.sparkSession.sql(f"SELECT TRANSFORM(line) USING '{command}' AS (line string) FROM `{step}`")


def answer(lines: DataFrame, step: str, task: Json) -> str:
    """Passes all lines through one worker, and returns the line that it writes."""
    answers = pipe(lines.repartition(1), step, task).collect()
    if len(answers) != 1:
        raise Failure(f"a worker ended without an answer, in the step '{step}'")
    return answers[0].line


def decide(lines: DataFrame, step: str, task: Json) -> Json:
    """Returns one worker's decision on all lines, and tells its notes."""
    decision = json.loads(answer(lines, step, task))
    for note in decision.get("notes", []):
        tell("note", note)
    return decision


def settle(table: Table, task: Json) -> Json:
    """Settles the columns, the rating scale and the date order, and counts the rows."""
    names = task["table"]["names"] = list(table.columns)
    sample = table.rows.select(F.to_json(table.cells(names)).alias("line")).limit(SAMPLE_ROWS)
    if sample.isEmpty():
        raise Failure(f"{task['table']['name']}: there are no rows")
    task = decide(sample, "choose", task)["task"]

    counted = table.rows.groupBy(table.cells(task["table"]["names"]).alias("cells"), F.col("file.file_path").alias("file")).agg(F.count("*").alias("rows")).persist()
    records = counted.agg(F.sum("rows")).first()[0]
    witnesses = pipe(counted.select(F.to_json(F.struct("cells", "rows", "file")).alias("line")), "survey", task)
    decision = decide(witnesses, "settle", task)
    counted.unpersist()
    table.tell_scales(decision.get("files", []))
    if decision["records"] != records:
        raise Failure(f"the input has {records:,} rows, but the workers surveyed {decision['records']:,}")
    return decision


def find_codebook(table: Table, task: Json) -> Json:
    """Finds the points and themes of the whole input, and their quotes, in a sample of every partition."""
    rows = table.rows.select(F.to_json(table.cells(task["table"]["names"])).alias("line"))
    return decide(pipe(rows, "sample", task), "plan", task)


def shuffle_key(name: Column) -> Column:
    """Joins at least the spellings that a worker will: in any case, spacing or Unicode form."""
    letters = map(chr, range(0x30000))
    bases = {letter: base for letter in letters if (base := unicodedata.normalize("NFD", letter)[0]) != letter}
    # A composed letter keeps only its first part, so marks and a Korean syllable's later letters go.
    bare = F.regexp_replace(F.translate(name, "".join(bases), "".join(bases.values())), r"[^\p{L}\p{N}]|[\u1160-\u11ff]", "")
    return F.upper(F.lower(bare))  # Java and Go differ on ẞ in either case alone


def summarize(table: Table, task: Json, plan: Json) -> DataFrame:
    """Sends all the rows of a product to one worker, which groups them itself."""
    group = task["table"]["columns"].get("group_by")
    name = F.coalesce(table.columns[group], F.lit("")) if group else F.lit("")
    key = shuffle_key(name)
    selected = [key.alias("key"), F.to_json(table.cells(task["table"]["names"])).alias("line")]
    if not plan["ordered"]:
        return pipe(table.rows.select(*selected).repartition("key"), "summarize", task)
    rows = table.rows.select(*selected, "file.file_path", "file.file_block_start", F.monotonically_increasing_id().alias("place"))
    return pipe(rows.repartition("key").sortWithinPartitions("file_path", "file_block_start", "place"), "summarize", task)


def verify(draft: Place, kept: int) -> int:
    """Reads the summaries back, checks that they count every row once, and returns their number."""
    schema = ", ".join(["`group` string", *(f"{name} long" for name in RECORDS)])
    summaries = draft.spark.read.schema(schema).option("mode", "FAILFAST").json(draft.pattern())
    total = F.sum(F.expr(" + ".join(RECORDS)))
    counted, lines, groups = summaries.agg(total, F.count("*"), F.countDistinct("group")).first()
    if counted != kept:
        raise Failure(f"{kept:,} rows went in, but the summaries count {counted or 0:,}: a worker ended early, or the input changed")
    if lines != groups:
        raise Failure(f"{groups:,} products got {lines:,} summaries")
    return groups


def write_overall(counts: DataFrame, planned: Json, draft: Place, kept: int) -> None:
    """Joins the partitions' counts and the plan's quotes, and checks that they count every row once."""
    quotes = one_line(draft.spark, json.dumps(planned["quotes"]))
    overall = answer(counts.union(quotes), "overall", planned["task"])
    counted = sum(json.loads(overall)[name] for name in RECORDS)
    if counted != kept:
        raise Failure(f"{kept:,} rows went in, but the overall summary counts {counted:,}: a worker ended early, or the input changed")
    draft.child(OVERALL).write(overall + "\n")


def check_out(source: Place, out: Place) -> None:
    """Refuses to replace anything but an earlier result."""
    if f"{source}/".startswith(f"{out}/") or f"{out}/".startswith(f"{source}/"):
        raise Failure("--out and the input must lie apart, with neither inside the other")
    if out.exists() and not (out.fs.isDirectory(out.path) and all(PUBLISHED.fullmatch(child.name) for child in out.children())):
        raise Failure(f"--out {out} holds something other than an earlier result of chorus spark; name a new folder")


def publish(draft: Place, out: Place) -> None:
    """Puts the draft in the place of any earlier result, which comes back if that fails."""
    parts = sorted((child for child in draft.children() if child.name.startswith("part-")), key=str)
    for number, part in enumerate(parts):
        part.move(draft.child(f"part-{number:05}.jsonl"))
    if not out.exists():
        draft.move(out)
        return
    earlier = out.beside(f"earlier-{uuid.uuid4().hex[:8]}")
    out.move(earlier)
    try:
        draft.move(out)
    except Exception:
        earlier.move(out)
        raise
    earlier.remove()


def run(spark: SparkSession, plan: Json) -> None:
    source, out = Place(spark, plan["task"]["table"]["name"]), Place(spark, plan["out"])
    check_out(source, out)
    table = Table(source, plan)
    settled = settle(table, plan["task"])
    draft = out.beside(f"draft-{uuid.uuid4().hex[:8]}")
    draft.fs.mkdirs(draft.path)
    draft.fs.deleteOnExit(draft.path)  # also after an interrupt
    planned = find_codebook(table, settled["task"]) if plan["opinions"] else settled
    lines, is_group = summarize(table, planned["task"], plan), F.col("line").startswith('{"group":')
    if plan["opinions"]:
        lines = lines.persist(StorageLevel.DISK_ONLY)
    lines.where(is_group).write.mode("append").text(str(draft))
    groups = verify(draft, settled["kept"])
    if plan["opinions"] and groups > 1:
        write_overall(lines.where(~is_group), planned, draft, settled["kept"])
    check_out(source, out)
    publish(draft, out)
    tell("done", f"Wrote {plan['out']}: rows {settled['kept']:,}, products {groups:,}")


def cause_of(error: Exception) -> str:
    """Finds, among Spark's stack traces, the worker's own words or else the causes."""
    if isinstance(error, Failure):
        return str(error)
    text = str(error)
    if origin := getattr(error, "_origin", None):
        text = SparkSession.active()._jvm.org.apache.spark.util.Utils.exceptionString(origin)
    if said := re.search(r"(?m)(?:^|Error: )chorus: (.*(?:\n  .*)*)", text):
        return said[1]
    causes = (re.sub(r"^.*?(Exception|Error): | ?SQLSTATE: \w+", "", line)[:500] for line in text.splitlines() if re.search(r"^[^\t]*(Exception|Error): ", line))
    return "\n  ".join(list(dict.fromkeys(causes))[-4:]) or text[:2000]


def main() -> None:
    try:
        session = SparkSession.builder.getOrCreate()
        for key, value in SETTINGS.items():
            if not session.sparkContext.getConf().contains(key):
                session.conf.set(key, value)
        run(session, json.loads(base64.b64decode(sys.argv[1])))
    except Exception as error:
        tell("failure", cause_of(error))
        raise


if __name__ == "__main__":
    main()
