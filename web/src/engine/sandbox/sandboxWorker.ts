/** The worker in which users' code runs. It has an opaque origin, and so no storage and no network. */
import { RestorablePython } from "../python";
import type { FromSandbox, SandboxBoot, SandboxCall } from "./protocol";

self.onmessage = ({ ports: [port] }) => {
  self.onmessage = null;
  const send: (message: FromSandbox) => void = port.postMessage.bind(port);
  let python: RestorablePython;
  port.onmessage = async ({ data: message }: MessageEvent<SandboxBoot | SandboxCall>) => {
    try {
      if (message.type === "boot")
        python = await RestorablePython.start(message, (text) => send({ type: "output", text }));
      const text = message.type === "call" ? python.call(message) : "{}";
      send({ type: "reply", text, isSpoiled: python.isSpoiled });
    } catch (error) {
      // Python catches its own errors, so the interpreter is beyond use.
      console.warn(error);
      send({ type: "failed" });
    }
  };
};
