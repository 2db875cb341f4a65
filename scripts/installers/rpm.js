import { lstatSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { announce } from "../setup/command.js";
import { findProgram, run } from "../setup/programs.js";
import { about, appIn, pathsUnder } from "./linux-tree.js";
import { readRequirements } from "./requirements.js";

/** @type {import("../setup/system-packages.js").Need} */
export const rpmNeed = {
  name: "rpmbuild",
  isPresent: () => findProgram("rpmbuild") !== undefined,
  packages: { apt: ["rpm"], dnf: ["rpm-build"], pacman: ["rpm-tools"] },
};

/** @param {string} tree */
function specification(tree) {
  // By library and not by package, which every distribution names in its own way.
  const requires = [...readRequirements(appIn(tree))].flatMap(([library, versions]) =>
    ["", ...versions].map((version) => `Requires: ${library}(${version})(64bit)`),
  );
  const shared = pathsUnder(tree).filter(
    (path) => /^usr\/(?!share\/doc\/)/.test(path) && !lstatSync(join(tree, path)).isDirectory(),
  );
  return `Name: kindling
Version: ${about.packageVersion}
Release: 1
Summary: ${about.summary}
License: Unspecified
# rpm's own search would offer the bundled libraries to other packages.
AutoReqProv: no
${requires.sort().join("\n")}
Recommends: xdg-utils

%description
${about.description.join("\n")}

%install
cp -a "$KINDLING_TREE/." "$RPM_BUILD_ROOT"

%files
/opt/kindling
/usr/share/doc/kindling
${shared.map((path) => `/${path}`).join("\n")}
`;
}

/**
 * @param {string} tree
 * @param {string} output a folder
 */
export async function makeRpm(tree, output) {
  const name = `kindling-${about.version}-1.${process.arch === "x64" ? "x86_64" : "aarch64"}.rpm`;
  announce(`Making ${name}`);
  const file = join(dirname(tree), "kindling.spec");
  writeFileSync(file, specification(tree));
  const macros = {
    _topdir: join(dirname(tree), "rpm"),
    _rpmdir: output,
    _build_name_fmt: name,
    _buildhost: "kindling.invalid",
    _binary_payload: "w12T0.zstdio",
    // These would strip the programs, and clash with other apps on the same Electron.
    __os_install_post: "%{nil}",
    debug_package: "%{nil}",
    _build_id_links: "none",
  };
  const definitions = Object.entries(macros).flatMap(([macro, value]) => ["--define", `${macro} ${value}`]);
  await run(["rpmbuild", "-bb", "--quiet", ...definitions, file], { env: { KINDLING_TREE: tree } });
  return join(output, name);
}
