"""Lists the nodes and edges of the DOT on standard input, with the text that Graphviz draws."""
import json
import subprocess
import sys

laid_out = subprocess.run(["dot", "-Tjson"], stdin=sys.stdin, capture_output=True, check=True)
assert not laid_out.stderr, laid_out.stderr
graph = json.loads(laid_out.stdout)


def texts(item):
    return [step["text"].strip() for step in item.get("_ldraw_", []) if step["op"] == "T"]


names = {}
lines = []
for item in graph["objects"]:
    names[item["_gvid"]] = texts(item)[0].split(",")[0]
    lines.append(" | ".join(texts(item)))
for edge in graph.get("edges", []):
    lines.append(f"{names[edge['tail']]} -> {names[edge['head']]} [{'; '.join(texts(edge))}]")
sys.stdout.buffer.write("\n".join(lines).encode() + b"\n")
