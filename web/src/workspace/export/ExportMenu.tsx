import { useLayoutEffect, useState } from "preact/hooks";
import { Lazy } from "../../ui/Lazy";
import { Menu } from "../../ui/Menu";
import { exportFault } from "./exportFault";
import "./menu.css";

const load = () => import("./ExportChoices");

function dismiss(): void {
  exportFault.value = "";
}

export function ExportMenu() {
  const [wasOpened, setOpened] = useState(false);
  useLayoutEffect(() => {
    addEventListener("popstate", dismiss);
    return () => removeEventListener("popstate", dismiss);
  }, []);
  // The message lies where the menu opens.
  const toggled = (isOpen: boolean) => {
    setOpened(true);
    if (isOpen) dismiss();
  };
  return (
    <>
      <Menu label="Export" onToggle={toggled}>
        {wasOpened && <Lazy load={load} />}
      </Menu>
      {exportFault.value && (
        <div class="message fault export-fault" role="alert">
          <p>Nothing was exported. {exportFault.value}</p>
          <button type="button" onClick={dismiss}>
            Dismiss
          </button>
        </div>
      )}
    </>
  );
}
