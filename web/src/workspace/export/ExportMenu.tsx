import { useState } from "preact/hooks";
import { Lazy } from "../../ui/Lazy";
import { Menu } from "../../ui/Menu";
import { exportFault } from "./exportFault";
import "./menu.css";

const load = () => import("./ExportChoices");

export function ExportMenu() {
  const [wasOpened, setOpened] = useState(false);
  return (
    <>
      <Menu label="Export" onToggle={() => setOpened(true)}>
        {wasOpened && <Lazy load={load} />}
      </Menu>
      {exportFault.value && (
        <div class="message fault export-fault" role="alert">
          <p>Nothing was exported. {exportFault.value}</p>
          <button
            type="button"
            onClick={() => {
              exportFault.value = "";
            }}
          >
            Dismiss
          </button>
        </div>
      )}
    </>
  );
}
