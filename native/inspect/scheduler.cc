#include "inspect/scheduler.h"

#include <condition_variable>
#include <thread>

#include "system/process.h"

namespace kindling::scheduler {
namespace {

struct Task {
  int64_t id;
  std::unique_ptr<Scan> scan;
  std::function<void(Outcome)> report;
  int mostThreads;
  double work;
  double workStarted = 0;
  std::exception_ptr failure = nullptr;
  int nextPass = 0;
  const Walk* walk = nullptr;
  int64_t nextPiece = 0;
  int threads = 0;
  // Reaching a piece of a deflate stream can take long, so that hears of a cancellation too.
  int32_t isCancelled = 0;

  bool hasPiece() const { return !failure && walk && nextPiece < walk->pieceCount(); }
  // Without a piece, it needs one thread to start its next pass or to end it.
  bool wantsThread() const { return threads < (hasPiece() ? mostThreads : 1); }
  double workLeft() const { return failure ? -1 : work - workStarted; }
};

using Lock = std::unique_lock<std::mutex>;

struct State {
  std::mutex mutex;
  std::condition_variable changed;
  std::map<int64_t, Task> tasks;
  int64_t lastId = 0;
  int threadCount = 0;
};

// Never destroyed: its threads run until the process exits.
State& state = *new State;

template <class Step>
void runUnlocked(Task& task, Lock& lock, Step step) {
  ++task.threads;
  lock.unlock();
  std::exception_ptr failure;
  try {
    step();
    task.scan->operand().checkIntact();
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  --task.threads;
  if (!task.failure) task.failure = failure;
}

void readPiece(Task& task, Lock& lock) {
  const Walk& walk = *task.walk;
  const int64_t number = task.nextPiece++;
  task.workStarted += walk.work() / static_cast<double>(walk.pieceCount());
  runUnlocked(task, lock, [&] {
    if (!task.scan->wants(walk.bounds(number))) return;
    const Box piece = walk.piece(number, StopFlag(&task.isCancelled));
    task.scan->read(number, piece);
    walk.retire(piece);
  });
}

void endPass(Task& task, Lock& lock) {
  const Walk* next = task.walk = nullptr;
  Findings findings;
  if (!task.failure) {
    runUnlocked(task, lock, [&] {
      next = task.scan->startPass(task.nextPass++);
      if (!next) findings = task.scan->finish();
    });
  }
  if (next) {
    task.walk = next;
    task.nextPiece = 0;
    if (next->pieceCount() > 1) state.changed.notify_all();
    return;
  }
  Task ended = std::move(state.tasks.extract(task.id).mapped());
  lock.unlock();
  ended.scan.reset();
  ended.report({std::move(findings), ended.failure});
  lock.lock();
}

[[noreturn]] void serve() {
  // Typing and drawing must not wait for a scan.
  system::lowerThreadPriority();
  for (Lock lock(state.mutex);;) {
    Task* chosen = nullptr;
    for (auto& [id, task] : state.tasks) {
      if (task.wantsThread() && (!chosen || task.workLeft() < chosen->workLeft())) chosen = &task;
    }
    if (!chosen) {
      state.changed.wait(lock);
    } else if (chosen->hasPiece()) {
      readPiece(*chosen, lock);
    } else {
      endPass(*chosen, lock);
    }
  }
}

}  // namespace

int64_t start(std::unique_ptr<Scan> scan, int threads, std::function<void(Outcome)> report) {
  const double work = scan->work();
  const Lock lock(state.mutex);
  for (; state.threadCount < threads; ++state.threadCount) std::thread(serve).detach();
  const int64_t id = ++state.lastId;
  state.tasks.emplace(id, Task{id, std::move(scan), std::move(report), threads, work});
  state.changed.notify_one();
  return id;
}

void cancel(int64_t id) {
  const Lock lock(state.mutex);
  const auto entry = state.tasks.find(id);
  if (entry == state.tasks.end()) return;
  entry->second.failure = std::make_exception_ptr(Error(Fault::Stopped, "the scan was cancelled"));
  __atomic_store_n(&entry->second.isCancelled, 1, __ATOMIC_RELAXED);
}

double progress(int64_t id) {
  const Lock lock(state.mutex);
  const auto entry = state.tasks.find(id);
  if (entry == state.tasks.end() || entry->second.work == 0) return 1;
  return std::min(entry->second.workStarted / entry->second.work, 1.0);
}

}  // namespace kindling::scheduler
