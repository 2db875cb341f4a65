// Linux describes its limits in files. Where there are none, as on macOS, the machine's size is all there is.
#include "system/memory_limits.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <mutex>
#include <optional>
#include <string_view>

#include "system/pages.h"

namespace kindling::system {
namespace {

using Text = std::string_view;

// The first version of control groups writes "no limit" as a number near 2^63.
constexpr int64_t kUnlimited = int64_t{1} << 60;

// Empty when the file cannot be read.
std::string readText(const std::string& path) {
  std::string text;
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return text;
  char piece[4096];
  for (ssize_t count; (count = read(descriptor, piece, sizeof piece)) > 0;)
    text.append(piece, static_cast<size_t>(count));
  close(descriptor);
  return text;
}

std::vector<Text> split(Text text, char separator) {
  std::vector<Text> parts;
  for (size_t start = 0, end; start <= text.size(); start = end + 1) {
    end = std::min(text.find(separator, start), text.size());
    parts.push_back(text.substr(start, end - start));
  }
  return parts;
}

std::optional<int64_t> numberAt(Text text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  int64_t value;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc()) return {};
  if (value < 0 || value >= kUnlimited) return {};
  return value;
}

// The number on the line that starts with this word.
std::optional<int64_t> fieldOf(Text text, Text name) {
  for (size_t at = 0; (at = text.find(name, at)) != text.npos; ++at) {
    const Text rest = text.substr(at + name.size());
    if ((at == 0 || text[at - 1] == '\n') && rest.starts_with(' ')) return numberAt(rest);
  }
  return {};
}

MemoryLimit readMachine(const std::string& root) {
  const std::string text = readText(root + "/proc/meminfo");
  const auto total = fieldOf(text, "MemTotal:"), available = fieldOf(text, "MemAvailable:");
  if (!total || !available) return {"the machine has", physicalMemoryBytes(), 0};
  // Other programs' pages can make way by going to swap.
  const int64_t used = *total - *available - fieldOf(text, "SwapFree:").value_or(0);
  return {"the machine has", *total * 1024, std::max<int64_t>(used, 0) * 1024};
}

// The names of a control group's files and statistics.
struct Version {
  struct {
    const char *limit, *usage;
  } counters[2];
  const char* reclaimable[3];
};

constexpr Version kFirstVersion{{{"/memory.limit_in_bytes", "/memory.usage_in_bytes"},
                                 {"/memory.memsw.limit_in_bytes", "/memory.memsw.usage_in_bytes"}},
                                {"total_active_file", "total_inactive_file"}};
// Past `memory.high` a process is not ended, but it is slowed until it might as well be.
constexpr Version kSecondVersion{{{"/memory.max", "/memory.current"}, {"/memory.high", "/memory.current"}},
                                 {"active_file", "inactive_file", "slab_reclaimable"}};

struct Group {
  const Version* version;
  std::string name, folder;
  // Whether the process is in this group itself, and not in one below it.
  bool isOwn;
};

// The table of mounts writes a space as \040.
std::string unescaped(Text path) {
  std::string plain;
  for (size_t at = 0; at < path.size(); ++at) {
    int code = path[at];
    if (code == '\\' && at + 3 < path.size()) {
      std::from_chars(path.data() + at + 1, path.data() + at + 4, code, 8);
      at += 3;
    }
    plain += static_cast<char>(code);
  }
  return plain;
}

bool namesMemory(Text controllers) { return std::ranges::count(split(controllers, ','), Text("memory")) > 0; }

// A group, and those above it that are mounted. A container sees only its own part of the tree.
void addGroups(std::vector<Group>& groups, const std::string& root, const Version& version,
               std::string name) {
  const std::string mounts = readText(root + "/proc/self/mountinfo");
  if (name == "/") name.clear();
  for (const Text line : split(mounts, '\n')) {
    const std::vector<Text> fields = split(line, ' ');
    if (fields.size() < 10) continue;
    const Text type = fields[fields.size() - 3];
    if (&version == &kSecondVersion ? type != "cgroup2" : type != "cgroup" || !namesMemory(fields.back()))
      continue;
    const std::string top = fields[3] == "/" ? "" : unescaped(fields[3]);
    if (!(name + "/").starts_with(top + "/")) continue;
    for (bool isOwn = true;; isOwn = false, name.erase(name.rfind('/'))) {
      groups.push_back({&version, name.empty() ? "/" : name,
                        root + unescaped(fields[4]) + name.substr(top.size()), isOwn});
      if (name == top) return;
    }
  }
}

// A desktop may move a running program to another group. The table of mounts is long, and is read only then.
std::vector<Group> findGroups(const std::string& root) {
  struct Known {
    std::mutex mutex;
    std::string root, membership;
    std::vector<Group> groups;
  };
  static Known& known = *new Known;
  const std::string membership = readText(root + "/proc/self/cgroup");
  const std::lock_guard lock(known.mutex);
  if (root == known.root && membership == known.membership) return known.groups;
  std::vector<Group> groups;
  for (const Text line : split(membership, '\n')) {
    const std::vector<Text> fields = split(line, ':');
    if (fields.size() < 3 || !fields[2].starts_with('/')) continue;
    const std::string name(line.substr(fields[0].size() + fields[1].size() + 2));
    if (fields[1].empty()) addGroups(groups, root, kSecondVersion, name);
    if (namesMemory(fields[1])) addGroups(groups, root, kFirstVersion, name);
  }
  known.root = root;
  known.membership = membership;
  return known.groups = groups;
}

void addLimits(std::vector<MemoryLimit>& limits, const Group& group) {
  std::string statistics;
  const auto statistic = [&](const char* name) {
    if (statistics.empty()) statistics = readText(group.folder + "/memory.stat");
    return fieldOf(statistics, name);
  };
  const auto add = [&](const char* which, int64_t bytes, const char* usageFile) {
    int64_t used = numberAt(readText(group.folder + usageFile)).value_or(0);
    for (const char* name : group.version->reclaimable) used -= name ? statistic(name).value_or(0) : 0;
    limits.push_back({which + group.name + " allows", bytes, std::max<int64_t>(used, 0)});
  };
  for (const auto& [limit, usage] : group.version->counters) {
    if (const auto bytes = numberAt(readText(group.folder + limit))) add("the control group ", *bytes, usage);
  }
  if (group.version != &kFirstVersion || !group.isOwn) return;
  // This is all that can be known of the groups above a container's.
  const auto inherited = statistic("hierarchical_memory_limit");
  if (inherited && std::ranges::count(limits, *inherited, &MemoryLimit::bytes) == 0)
    add("a control group above ", *inherited, kFirstVersion.counters[0].usage);
}

}  // namespace

int64_t physicalMemoryBytes() {
  static const int64_t bytes = int64_t{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE);
  return bytes;
}

std::vector<MemoryLimit> readMemoryLimits(const std::string& root) {
  std::vector<MemoryLimit> limits{readMachine(root)};
  // Some memory that the system calls used can be had back, as ZFS's cache can, and only the user knows that.
  const char* setting = std::getenv("KINDLING_CHECK_MEMORY");
  if (setting && std::string(setting) == "0") return {{limits[0].source, limits[0].bytes, 0}};
  const std::vector<Group> groups = findGroups(root);
  for (auto group = groups.rbegin(); group != groups.rend(); ++group) addLimits(limits, *group);
  return limits;
}

int64_t readPrivateBytes() {
  const std::string text = readText("/proc/self/statm");
  const std::vector<Text> pages = split(text, ' ');
  if (pages.size() < 3) return 0;
  return (numberAt(pages[1]).value_or(0) - numberAt(pages[2]).value_or(0)) *
         static_cast<int64_t>(pageBytes());
}

}  // namespace kindling::system
