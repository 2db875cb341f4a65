import { connectTo } from "../../state/worker.ts";
import { LanguageService } from "./language-service.ts";

connectTo(self, new LanguageService());
