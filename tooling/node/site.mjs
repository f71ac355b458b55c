#!/usr/bin/env node
// The `pyml-site` command: serves the site that was built into this package.
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import sirv from "sirv";

// The same as in build.py, which gives the reason.
const USUAL_PORT = 27182;
const USAGE = `Usage: pyml-site [--port N]

Serves pyml on this machine only. The port is ${USUAL_PORT}, or any free one if that is taken.`;

function quit(message) {
  console.error(message);
  process.exit(1);
}

function readOptions() {
  try {
    return parseArgs({ options: { port: { type: "string" }, help: { type: "boolean", short: "h" } } }).values;
  } catch (error) {
    quit(`${error.message}\n\n${USAGE}`);
  }
}

function serve(port) {
  const site = fileURLToPath(new URL("../../dist", import.meta.url));
  if (!existsSync(site)) quit("This package holds no built site. Install it again, and let its scripts run.");
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 2 ** 16))
    quit(`--port must be a number from 0 to 65535, but is “${port}”.`);
  const server = createServer(sirv(site, { etag: true }));
  server.once("error", (error) => {
    if (port !== undefined) quit(`Port ${port} cannot be used (${error.code}). Choose another.`);
    server.listen(0, "127.0.0.1");
  });
  server.listen(Number(port ?? USUAL_PORT), "127.0.0.1", () =>
    console.log(`pyml is at http://127.0.0.1:${server.address().port}/ (Ctrl+C stops it)`),
  );
}

const { help, port } = readOptions();
if (help) console.log(USAGE);
else serve(port);
