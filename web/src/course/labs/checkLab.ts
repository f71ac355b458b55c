/** Checks a lab's source. The sandbox only reports what each function returns, and the ordinary Python judges that. */
import type { Fault } from "../../editor/Controls";
import { engine } from "../../engine/client";
import type { FunctionResult, LabTask } from "../../engine/messages";
import { CodeError, inSandbox, type RunOptions, type SandboxCaller } from "../../engine/sandbox/runner";
import type { Lab } from "./labs";

/** For each function. A right one needs a small part of a second. */
const SECONDS = 10;

export interface LabResult {
  /** One for each of the lab's functions, in order. */
  functions: FunctionResult[];
  /** Why the file itself did not run, as after a syntax error. */
  fault?: Fault;
  /** A function never ended, or made Python fail. */
  wasStopped: boolean;
}

const failed = (task: LabTask, fault: string): FunctionResult => ({
  function: task.function,
  state: "failed",
  checks: task.checks.map(() => false),
  fault,
});

const isStudents = (cause: unknown): cause is CodeError =>
  cause instanceof CodeError && cause.kind !== "unloaded";

/**
 * A fault of the source is a result, and an endless loop costs only its own function. This rejects only after
 * Stop, or if Python does not start. Pass `isolated` for another person's code.
 */
export async function checkLab(lab: Lab, source: string, options: RunOptions = {}): Promise<LabResult> {
  const functions: FunctionResult[] = [];
  let wasStopped = false;
  let running: LabTask | undefined;

  async function checkTheRest(call: SandboxCaller) {
    await call("lab.load", { source, textbook: lab.model, functions: lab.functions });
    for (const task of lab.tasks.slice(functions.length)) {
      running = task;
      // The textbook stands in for each other function that has not passed.
      const replaced = lab.functions.filter(
        (name, index) => name !== task.function && functions[index]?.state !== "passed",
      );
      const checks = task.checks.map(({ code }) => code);
      try {
        const outputs = JSON.stringify(
          (await call("lab.outputs", { name: task.function, checks, replaced })) ?? null,
        );
        functions.push(await engine.call("judge_function", { task, outputs }, { signal: options.signal }));
      } catch (cause) {
        if (!isStudents(cause) || cause.kind !== "code") throw cause;
        functions.push(failed(task, cause.message));
      }
    }
  }

  while (functions.length < lab.tasks.length) {
    try {
      await inSandbox(checkTheRest, { seconds: SECONDS, ...options });
    } catch (cause) {
      if (!isStudents(cause)) throw cause;
      wasStopped ||= cause.kind !== "code";
      const { message, line } = cause;
      if (!running) {
        const rest = lab.tasks.slice(functions.length).map((task) => failed(task, message));
        return { functions: [...functions, ...rest], fault: { message, line }, wasStopped };
      }
      functions.push(failed(running, message));
      running = undefined;
    }
  }
  return { functions, wasStopped };
}
