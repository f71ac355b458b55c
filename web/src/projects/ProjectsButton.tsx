import { Lazy } from "../ui/Lazy";
import { isListOpen } from "./status";
import "./button.css";

export function ProjectsButton() {
  const open = () => {
    isListOpen.value = true;
  };
  return (
    <>
      <button type="button" class="quiet projects-button" aria-haspopup="dialog" onClick={open}>
        Projects
      </button>
      {isListOpen.value && <Lazy load={() => import("./ProjectList")} />}
    </>
  );
}
