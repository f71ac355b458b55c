/**
 * What native NumPy does with SIMD instructions and Pyodide's NumPy does without. This is AssemblyScript.
 *
 * The module imports Pyodide's memory and works in place on arrays, so it must have no data or allocator of its
 * own. pyml/_math/_fast/simd.py checks the arrays and calls it. There is no fused multiply-add, so every device
 * gets the same numbers.
 */
export { exp } from "./exp";
export { fold_minima } from "./minima";
export { by_dots, by_strips } from "./product";
