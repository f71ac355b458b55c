/** Draws a user's code: carries questions from the ordinary Python to the sandbox, and the answers back. */
import { signal } from "@preact/signals";
import type { Fault } from "../../../editor/Controls";
import { EngineError, engine } from "../../../engine/client";
import type { CodeResult } from "../../../engine/messages";
import { CodeError, inSandbox, type SandboxCaller } from "../../../engine/sandbox/runner";
import type { Job } from "../../../state/query";
import type { Settings } from "../../../state/store";
import { ofModel } from "../../shared/finished";
import type { ShownRun, UserCode } from "../../shared/userCode";

const MAX_OUTPUT = 40_000;

export class UserModel implements UserCode {
  readonly id = crypto.randomUUID();
  /** What the code has printed since its last fit began. */
  readonly output = signal("");
  readonly fault = signal<Fault | undefined>(undefined);
  readonly result = signal<CodeResult | undefined>(undefined);
  /** The fit that the sandbox holds, if no other run has come between. */
  private fit?: { name: string; answer?: string };

  /** Make one only when the user has pressed Run for this source. In a lab, the textbook's functions run for `replaced`. */
  constructor(
    readonly model: string,
    readonly source: string,
    private readonly lab?: { textbook: string; functions: string[]; replaced: string[] },
  ) {}

  async run(settings: Settings, job: Job): Promise<ShownRun> {
    const onOutput = (text: string) => {
      this.output.value = (this.output.peek() + text).slice(-MAX_OUTPUT);
    };
    // Another step or other axes need no new fit.
    const resume = JSON.stringify([this.id, ofModel(settings)]);
    try {
      const result = await inSandbox((call, isResumed) => this.exchange(call, isResumed, settings, job), {
        signal: job.signal,
        onOutput,
        resume,
      });
      this.result.value = result;
      this.fault.value = undefined;
      return { ...result.run, code: this.id };
    } catch (cause) {
      if (job.signal.aborted) throw cause;
      this.result.value = undefined;
      this.fault.value = cause instanceof CodeError ? cause : undefined;
      throw cause instanceof CodeError ? noPicture(settings) : cause;
    }
  }

  private async exchange(call: SandboxCaller, isResumed: boolean, settings: Settings, job: Job) {
    if (!isResumed || !this.fit?.answer) {
      this.fit = { name: crypto.randomUUID() };
      this.output.value = "";
      this.fault.value = undefined;
    }
    const { fit } = this;
    const answers: Record<string, string> = fit.answer ? { fit: fit.answer } : {};
    for (;;) {
      const args = { settings, fit: fit.name, answers };
      const { question, result, fault } = await engine.call("run_user_model", args, { signal: job.signal });
      if (result) return result;
      if (!question) throw new CodeError(fault ?? "", "code");
      const source = question.key === "fit" ? { source: this.source, lab: this.lab } : {};
      const answer = await call(question.function, { ...JSON.parse(question.arguments), ...source });
      answers[question.key] = JSON.stringify(answer ?? null);
      fit.answer = answers.fit;
    }
  }
}

function noPicture(settings: Settings): EngineError {
  const step = settings["view.step"];
  return new EngineError({
    kind: "input",
    message: `Your code gave no picture${step ? ` for step ${step}` : ""}. The reason is below the code.`,
    details: {
      prompt: true,
      cures: step ? [{ label: "Go to the last step", changes: { "view.step": null } }] : [],
    },
  });
}
