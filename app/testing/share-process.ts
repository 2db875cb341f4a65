// Runs before each test file that shares a process with others.
import { afterAll, vi } from "vitest";
import { renewFolder } from "../formats/testing/folder.ts";

renewFolder();
afterAll(() => void vi.restoreAllMocks());
