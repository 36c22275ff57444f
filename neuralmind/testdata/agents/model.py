"""Runs a command beside a stand-in for its model, and prints the requests that it sent.

The stand-in listens on loopback, in the tests' own network namespace. It makes the tool
calls listed in $TOOL_CALLS, in Anthropic's format, and turns every other request down.
"""

import fcntl
import json
import os
import socket
import struct
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

SIOCSIFFLAGS, IFF_UP = 0x8914, 1
calls = json.loads(os.environ.get("TOOL_CALLS", "[]"))


def tool_use(name: str, arguments: object) -> str:
    block = {"type": "tool_use", "id": f"call{len(calls)}", "name": name, "input": {}}
    delta = {"type": "input_json_delta", "partial_json": json.dumps(arguments)}
    usage = {"input_tokens": 1, "output_tokens": 1}
    events = {
        "message_start": {"message": {"id": f"m{len(calls)}", "role": "assistant", "content": [], "usage": usage}},
        "content_block_start": {"index": 0, "content_block": block},
        "content_block_delta": {"index": 0, "delta": delta},
        "content_block_stop": {"index": 0},
        "message_delta": {"delta": {"stop_reason": "tool_use"}, "usage": usage},
        "message_stop": {},
    }
    return "".join(f"event: {kind}\ndata: {json.dumps({'type': kind, **data})}\n\n" for kind, data in events.items())


class Model(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        request = self.rfile.read(int(self.headers["Content-Length"])).decode()
        print(request, flush=True)
        answers = calls and json.loads(request).get("tools")
        self.send_response(200 if answers else 400)
        self.send_header("Content-Type", "text/event-stream" if answers else "application/json")
        self.end_headers()
        self.wfile.write((tool_use(*calls.pop(0)) if answers else '{"error": {"message": "no more"}}').encode())


with socket.socket() as control:
    fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
server = HTTPServer(("127.0.0.1", 0), Model)
threading.Thread(target=server.serve_forever, daemon=True).start()
command = [word.replace("MODEL_URL", f"http://127.0.0.1:{server.server_port}") for word in sys.argv[1:]]
subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, timeout=120)
