export * from "../../app/notebook-file/notebook-file.ts";
