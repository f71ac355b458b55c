/** Long work on large data starts only when the user asks for it. */
import { useState } from "preact/hooks";

/** Whether the user has asked for the work that `scope` describes, and the way to ask. */
export function useAsked(scope: unknown): [isAsked: boolean, ask: () => void] {
  const key = JSON.stringify(scope);
  const [asked, setAsked] = useState<string>();
  return [asked === key, () => setAsked(key)];
}

export function AskFirst({ label, onAsk }: { label: string; onAsk(): void }) {
  return (
    <div class="message" role="status">
      <p>On this much data it may take a while. You can stop it at any time.</p>
      <button type="button" class="primary" data-start onClick={onAsk}>
        {label}
      </button>
    </div>
  );
}
