import { b } from "./cycle-b.js"; export const a = "a"; export const both = () => a + b();
