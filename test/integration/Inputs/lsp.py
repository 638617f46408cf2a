"""Plays an editor: opens each file, takes its quick fixes one by one, and saves it."""

import json
import subprocess
import sys
from pathlib import Path

server = subprocess.Popen(
    ["timeout", "120", "cuda-regfix-clangd", "--background-index=false", "--log=error"],
    stdin=subprocess.PIPE,
    stdout=subprocess.PIPE,
)


def send(method, params, **more):
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()


def receive(is_wanted):
    while True:
        length = int(server.stdout.readline().split(b":")[1])
        server.stdout.readline()
        message = json.loads(server.stdout.read(length))
        if is_wanted(message):
            return message


def request(method, params):
    send(method, params, id=method)
    return receive(lambda message: message.get("id") == method)["result"]


def diagnostics(document):
    def is_current(message):
        return document.items() <= message.get("params", {}).items()

    return receive(is_current)["params"]["diagnostics"]


def first_fix(uri, found):
    for one in found:
        query = {"textDocument": {"uri": uri}, "range": one["range"]}
        query["context"] = {"diagnostics": [one], "only": ["quickfix"]}
        for action in request("textDocument/codeAction", query):
            return action["edit"]["changes"][uri]
    return None


def edited(text, edits):
    lines = text.splitlines(keepends=True)

    def offset(edit, end):
        place = edit["range"][end]
        return sum(map(len, lines[: place["line"]])) + place["character"]

    for edit in reversed(sorted(edits, key=lambda edit: offset(edit, "start"))):
        text = text[: offset(edit, "start")] + edit["newText"] + text[offset(edit, "end") :]
    return text


def visit(path):
    uri, text = path.resolve().as_uri(), path.read_text()
    document = {"uri": uri, "version": 1}
    send("textDocument/didOpen", {"textDocument": {**document, "languageId": "cuda", "text": text}})
    while True:
        found = diagnostics(document)
        print(f"{path} version {document['version']}: {len(found)} diagnostics")
        for one in found:
            print(f"line {one['range']['start']['line'] + 1}: {one['code']}: {one['message']}")
        edits = first_fix(uri, found)
        if not edits:
            return path.write_text(text)
        text = edited(text, edits)
        document["version"] += 1
        change = {"contentChanges": [{"text": text}], "wantDiagnostics": True}
        send("textDocument/didChange", {"textDocument": document, **change})


abilities = {"codeAction": {"codeActionLiteralSupport": {}}}
abilities["publishDiagnostics"] = {"relatedInformation": True}
request("initialize", {"rootUri": Path.cwd().as_uri(), "capabilities": {"textDocument": abilities}})
for name in sys.argv[1:]:
    visit(Path(name))
request("shutdown", None)
send("exit", None)
sys.exit(server.wait())
