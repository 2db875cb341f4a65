// A process has one table of storages, and so one engine. Workers inherit its id as they start.
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";
import { LOCAL_ENGINE_ID } from "../protocol/view.ts";

const KEY = "kindling.engineId";

export const getEngineId = (): number => (getEnvironmentData(KEY) as number | undefined) ?? LOCAL_ENGINE_ID;
export const setEngineId = (id: number): void => setEnvironmentData(KEY, id);
