export { LibrarySource as default } from "./LibrarySource";
