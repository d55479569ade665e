"""The PySpark job that `chorus spark` is timed against: the baseline's LexRank for each product.

usage: spark-submit --py-files baseline.py spark_lexrank.py INPUT OUT
"""
import sys

import numpy as np
import pandas as pd
from baseline import SENTENCE_GAP, lexrank
from pyspark.sql import SparkSession

SENTENCES = 5


def summarize(reviews: pd.DataFrame) -> pd.DataFrame:
    sentences = [sentence for text in reviews["text"].dropna().tolist() for sentence in SENTENCE_GAP.split(text) if sentence]
    best = np.argsort(-lexrank(sentences), kind="stable")[:SENTENCES]
    return pd.DataFrame({"group": [reviews["product"].iloc[0]], "summary": [[sentences[i] for i in best]]})


def main(path: str, out: str) -> None:
    read = SparkSession.builder.getOrCreate().read
    reviews = read.parquet(path) if path.endswith(".parquet") else read.csv(path, header=True, multiLine=True, escape='"')
    reviews.select("product", "text").groupBy("product").applyInPandas(summarize, "`group` string, summary array<string>").write.json(out)


if __name__ == "__main__":
    main(*sys.argv[1:])
