//===- Timers.cpp - Times a command, or its kernels -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Timing/Timers.h"
#include "regfix/Command/Toolchain.h"
#include "regfix/Core/Demangle.h"

using namespace llvm;

namespace regfix {

StringRef timerName(Timer Clock) {
  return Clock == Timer::Nsys  ? "nsys"
         : Clock == Timer::Ncu ? "ncu"
                               : "wall time";
}

static std::string profilerPath(Timer Clock) {
  return findCudaTool(timerName(Clock));
}

bool isInstalled(Timer Clock) {
  return Clock == Timer::Wall || !profilerPath(Clock).empty();
}

static Strings csvFields(StringRef Line) {
  Strings Fields(1);
  bool Quoted = false;
  for (char C : Line.rtrim()) {
    if (C == '"')
      Quoted = !Quoted;
    else if (C == ',' && !Quoted)
      Fields.emplace_back();
    else
      Fields.back() += C;
  }
  return Fields;
}

Times parseKernelTimes(StringRef Table) {
  Times Result;
  bool HasHeader = false;
  size_t NameColumn = 0, TimeColumn = 0;
  for (StringRef Line : split(Table, '\n')) {
    Strings Fields = csvFields(Line);
    auto ColumnOf = [&](StringRef OfNcu, StringRef OfNsys) -> size_t {
      return find_if(Fields,
                     [&](auto &F) { return F == OfNcu || F == OfNsys; }) -
             Fields.begin();
    };
    if (!HasHeader) {
      NameColumn = ColumnOf("Kernel Name", "Name");
      TimeColumn = ColumnOf("Metric Value", "Total Time (ns)");
      HasHeader = std::max(NameColumn, TimeColumn) < Fields.size();
    } else if (std::max(NameColumn, TimeColumn) < Fields.size() &&
               !Fields[NameColumn].empty()) {
      // Whole nanoseconds, which ncu groups as the user's locale does.
      std::string Digits = Fields[TimeColumn];
      erase_if(Digits, [](char C) { return !isDigit(C); });
      if (uint64_t Nanoseconds = 0; to_integer(Digits, Nanoseconds, 10))
        Result[demangleSymbol(Fields[NameColumn]).Name] +=
            static_cast<double>(Nanoseconds) * 1e-9;
    }
  }
  return Result;
}

static Expected<ProcessResult> runToSuccess(const Invocation &What) {
  auto Run = runProcess(What);
  if (!Run || Run->Succeeded)
    return Run;
  constexpr size_t Longest = 200;
  StringRef Output = StringRef(Run->Output).trim();
  // make has the last word, but seldom the one that explains.
  for (StringRef Line : split(Output, '\n'))
    if (Line.contains_insensitive("error") || Line.contains_insensitive("fail"))
      return fail("{0}: {1}", Run->Ending, Line.trim().take_front(Longest));
  return fail("{0}{1}{2}", Run->Ending, Output.empty() ? "" : ": ",
              Output.substr(Output.rfind('\n') + 1).take_front(Longest));
}

static Expected<std::string> tableFromNcu(Invocation What,
                                          const std::string &Scratch) {
  std::string Table = Scratch + "/kernels.csv";
  // Clocks and caches stay as the workload has them.
  What.Arguments.insert(What.Arguments.begin(),
                        {profilerPath(Timer::Ncu), "--target-processes", "all",
                         "--metrics", "gpu__time_duration.sum",
                         "--clock-control", "none", "--cache-control", "none",
                         "--print-kernel-base", "mangled", "--print-units",
                         "base", "--csv", "--log-file", Table});
  std::string Failure = toString(runToSuccess(What).takeError());
  std::string Log = expectedToOptional(readFile(Table)).value_or("");
  if (StringRef Complaint = StringRef(Log).split("==ERROR== ").second;
      !Complaint.empty() && !Complaint.starts_with("The application returned"))
    return fail("{0}", Complaint.split('\n').first);
  if (!Failure.empty())
    return fail("{0}", Failure);
  return Log;
}

static Expected<std::string> tableFromNsys(Invocation What,
                                           const std::string &Scratch) {
  std::string Nsys = profilerPath(Timer::Nsys);
  What.Arguments.insert(What.Arguments.begin(),
                        {Nsys, "profile", "--trace=cuda", "--sample=none",
                         "--cpuctxsw=none", "--cuda-graph-trace=node",
                         "--output=" + Scratch + "/run"});
  if (Error E = runToSuccess(What).takeError())
    return E;
  What.Arguments = {Nsys, "stats", "--report=cuda_gpu_kern_sum:mangled",
                    "--format=csv", Scratch + "/run.nsys-rep"};
  auto Stats = runToSuccess(What);
  if (!Stats)
    return Stats.takeError();
  return std::move(Stats->Output);
}

Expected<Times> timeProcess(Invocation What, Timer Clock) {
  if (Clock == Timer::Wall) {
    auto Run = runToSuccess(What);
    if (!Run)
      return Run.takeError();
    return Times{{"", Run->Seconds}};
  }
  auto Scratch = ScratchDirectory::create();
  if (!Scratch)
    return Scratch.takeError();
  auto Table = (Clock == Timer::Ncu ? tableFromNcu : tableFromNsys)(
      std::move(What), Scratch->path());
  if (!Table)
    return Table.takeError();
  Times Kernels = parseKernelTimes(*Table);
  if (Kernels.empty())
    return fail("{0} saw no kernel run", timerName(Clock));
  return Kernels;
}

Spread::Spread(std::vector<double> Samples) {
  sort(Samples);
  size_t Last = Samples.size() - 1, Quarter = Samples.size() / 4;
  Fastest = Samples.front();
  Slowest = Samples.back();
  Median = (Samples[Last / 2] + Samples[Last - Last / 2]) / 2;
  Noise = Samples[Last - Quarter] - Samples[Quarter];
}

Speedup Spread::speedupOver(const Spread &Base) const {
  // A few runs can agree by chance, or within one tick of the GPU's timer.
  constexpr double SmallestLoss = 0.02;
  double Chance =
      std::max(2 * (Noise + Base.Noise), SmallestLoss * Base.Median);
  return {.Median = Base.Median / Median,
          .Low = Base.Fastest / Slowest,
          .High = Base.Slowest / Fastest,
          .Resolution = Chance / (Base.Median + Chance)};
}

std::string Spread::text() const {
  auto [Scale, Unit] = Median >= 1      ? std::pair(1.0, "s")
                       : Median >= 1e-3 ? std::pair(1e3, "ms")
                                        : std::pair(1e6, "us");
  return format("{0:f2} {1} ({2:f2} to {3:f2})", Median * Scale, Unit,
                Fastest * Scale, Slowest * Scale);
}

} // namespace regfix
