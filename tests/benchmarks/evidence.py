"""How the time of `evaluate_evidence` grows: python -m tests.benchmarks.evidence

There are 1,000 documents of 10,000 characters. Each question has two passages and five chunks, all
given as text. The peer only looks for each text with `str.find`, in 50 questions, and is scaled up.
"""

import statistics
import string
import time
from random import Random

import irlearn as ir

SAMPLE = 50


def generate(questions):
    random = Random(0)
    words = ["".join(random.choices(string.ascii_lowercase, k=2 + n % 8)) for n in range(20_000)]
    often = [1 / rank for rank in range(1, len(words) + 1)]
    text = " ".join(random.choices(words, often, k=2_000_000))
    documents = {str(n): text[n * 10_000 : (n + 1) * 10_000] for n in range(1000)}

    def pieces(count, size):
        starts = [(random.randrange(1000), random.randrange(9000)) for _ in range(count)]
        return [documents[str(n)][at : at + size] for n, at in starts]

    evidence = {question: pieces(2, 200) for question in range(questions)}
    return evidence, {question: pieces(5, 800) for question in range(questions)}, documents


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def row(questions):
    evidence, contexts, documents = generate(questions)
    whole = "".join(documents.values())
    texts = [text for question in range(SAMPLE) for text in evidence[question] + contexts[question]]
    ours = statistics.median(
        seconds(lambda: ir.evaluate_evidence(evidence, contexts, documents)) for _ in range(3)
    )
    peer = seconds(lambda: [whole.find(text) for text in texts]) * questions / SAMPLE
    return f"| {questions:,} | {ours:.1f} | {peer:.1f} | {ours / peer:.2f} |"


if __name__ == "__main__":
    print("| Questions | irlearn (s) | `str.find` (s) | Ratio |\n|--:|--:|--:|--:|")
    print(*map(row, (1000, 10_000)), sep="\n")
