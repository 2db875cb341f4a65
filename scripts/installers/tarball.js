import { join } from "node:path";
import { announce } from "../setup/command.js";
import { run } from "../setup/programs.js";
import { about } from "./linux-tree.js";

/**
 * @param {string} tree
 * @param {string} output a folder
 */
export async function makeTarball(tree, output) {
  const name = `kindling-${about.version}-linux-${process.arch}.tar.gz`;
  announce(`Making ${name}`);
  await run([
    ...["tar", "--create", "--gzip", "--file", join(output, name), "--sort=name"],
    ...["--owner=0", "--group=0", "--numeric-owner"],
    ...["--directory", join(tree, "opt"), "kindling", "--directory", join(tree, "usr")],
    ...["--transform=s,^share,kindling/share,", "share/applications", "share/icons", "share/mime"],
  ]);
  return join(output, name);
}
