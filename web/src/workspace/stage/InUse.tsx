import type { Notice } from "../../engine/messages";
import { Cures } from "../shared/Trouble";
import "./inUse.css";

/** The threshold, calibration, log scale or intervals that the scores and the predictions follow. */
export function InUse({ notices }: { notices: Notice[] }) {
  if (notices.length === 0) return null;
  return (
    <ul class="in-use" aria-label="In use">
      {notices.map(({ kind, message, cures }) => (
        <li key={kind} data-in-use={kind}>
          <p>{message}</p>
          <Cures cures={cures} />
        </li>
      ))}
    </ul>
  );
}
