/** A user's code in place of the library's model. tabs/code/ has the rest, and loads on demand. */
import { signal } from "@preact/signals";
import type { Run } from "../../engine/messages";
import type { Job } from "../../state/query";
import type { Settings } from "../../state/store";

/** `code` is set if a user's code gave this result, and is that code's `id`. */
export type ShownRun = Run & { code?: string };

export interface UserCode {
  /** Each press of Run makes a new one. */
  readonly id: string;
  /** The id of the model that the code replaces. With any other model, the library runs. */
  readonly model: string;
  run(settings: Settings, job: Job): Promise<ShownRun>;
}

/** Only the Run button sets it, and it lasts while the Code tab is open. No link or project can set it. */
export const workspaceCode = signal<UserCode | undefined>(undefined);
