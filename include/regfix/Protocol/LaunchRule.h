//===- LaunchRule.h - How an edit changes a launch ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The program is not rebuilt for a replay, so a rule has to say which launch
// the edited host code would make in place of the one that the program makes.

#ifndef REGFIX_PROTOCOL_LAUNCHRULE_H
#define REGFIX_PROTOCOL_LAUNCHRULE_H

#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

namespace regfix {

/// A rule is a line of formulas, with spaces between them. The first says
/// whether it is the rule for a launch. The next seven give the new shape.
/// Unless the arguments stay as they are, one for each parameter follows: `=N`
/// for the bytes of argument N, or `TYPE=FORMULA`.
///
/// A formula is in postfix order, with commas between these words:
///
///   12, 0.5         a number
///   sN              part N of the program's shape
///   aN:OFFSET:TYPE  a value in the program's argument N
///   + - * / fmod pow min max < <= == && ||    with two operands
///   ! ceil floor trunc f4 f8                  with one; f4 and f8 round
///   ?:              with three
///
/// Any other word stands for a value that is not known. A type is i, u or f,
/// and its size in bytes.
struct LaunchValues {
  /// The grid's x, y and z, the block's, and the bytes of shared memory.
  std::array<unsigned, 7> Shape = {};
  std::vector<std::vector<char>> Arguments;
};

namespace rule {

/// It holds every integer of 64 bits.
using Number = long double;

/// Calls \p Use with a value of the type that is called \p Name.
template <typename Function>
auto withType(const std::string &Name, Function Use)
    -> decltype(Use(int8_t())) {
#define REGFIX_TYPE(Spelling, Type)                                            \
  if (Name == (Spelling))                                                      \
    return Use(static_cast<Type>(0));
  REGFIX_TYPE("i1", int8_t)
  REGFIX_TYPE("u1", uint8_t)
  REGFIX_TYPE("i2", int16_t)
  REGFIX_TYPE("u2", uint16_t)
  REGFIX_TYPE("i4", int32_t)
  REGFIX_TYPE("u4", uint32_t)
  REGFIX_TYPE("i8", int64_t)
  REGFIX_TYPE("u8", uint64_t)
  REGFIX_TYPE("f4", float)
  REGFIX_TYPE("f8", double)
#undef REGFIX_TYPE
  return {};
}

template <typename T> bool holds(Number Value) {
  return Value >= std::numeric_limits<T>::lowest() &&
         Value <= std::numeric_limits<T>::max();
}

/// Not a number, if \p Word is not known.
inline Number operandOf(const std::string &Word, const LaunchValues &Of) {
  std::istringstream In(Word);
  size_t Index = 0, Offset = 0;
  char Kind = 0, Colon = 0;
  if (Number Value = 0; In >> Value && In.eof())
    return Value;
  In.clear();
  if (!(In.seekg(0) >> Kind >> Index))
    return NAN;
  if (Kind == 's' && Index < Of.Shape.size())
    return Of.Shape[Index];
  std::string Type;
  if (Kind != 'a' || !(In >> Colon >> Offset >> Colon >> Type) ||
      Index >= Of.Arguments.size())
    return NAN;
  const std::vector<char> &Bytes = Of.Arguments[Index];
  return withType(Type,
                  [&](auto Value) -> std::optional<Number> {
                    if (Offset + sizeof Value > Bytes.size())
                      return std::nullopt;
                    std::memcpy(&Value, &Bytes[Offset], sizeof Value);
                    return Value;
                  })
      .value_or(NAN);
}

inline std::optional<Number> applyUnary(const std::string &Word, Number A) {
  if (Word == "!")
    return A == 0;
  if (Word == "ceil")
    return std::ceil(A);
  if (Word == "floor")
    return std::floor(A);
  if (Word == "trunc")
    return std::trunc(A);
  if (Word == "f4")
    return static_cast<float>(A);
  if (Word == "f8")
    return static_cast<double>(A);
  return std::nullopt;
}

inline std::optional<Number> applyBinary(const std::string &Word, Number A,
                                         Number B) {
  const std::pair<const char *, Number> All[] = {{"+", A + B},
                                                 {"-", A - B},
                                                 {"*", A * B},
                                                 {"/", A / B},
                                                 {"fmod", std::fmod(A, B)},
                                                 {"pow", std::pow(A, B)},
                                                 {"min", std::fmin(A, B)},
                                                 {"max", std::fmax(A, B)},
                                                 {"<", A < B},
                                                 {"<=", A <= B},
                                                 {"==", A == B},
                                                 {"&&", A != 0 && B != 0},
                                                 {"||", A != 0 || B != 0}};
  for (const auto &[Name, Result] : All)
    if (Word == Name)
      return Result;
  return std::nullopt;
}

/// Not a number, if \p Formula needs a value that is not known.
inline Number evaluate(const std::string &Formula, const LaunchValues &Of) {
  std::vector<Number> Stack;
  auto Operand = [&](size_t Depth) {
    return Depth <= Stack.size() ? Stack[Stack.size() - Depth] : NAN;
  };
  std::istringstream Words(Formula);
  for (std::string Word; std::getline(Words, Word, ',');) {
    size_t Used = 0;
    std::optional<Number> Result;
    if (Word == "?:") {
      Used = 3;
      Result = Operand(Operand(3) != 0 ? 2 : 1);
    } else if ((Result = applyUnary(Word, Operand(1)))) {
      Used = 1;
    } else if ((Result = applyBinary(Word, Operand(2), Operand(1)))) {
      Used = 2;
    } else {
      Result = operandOf(Word, Of);
    }
    if (Used > Stack.size() || !std::isfinite(*Result))
      return NAN;
    Stack.resize(Stack.size() - Used);
    Stack.push_back(*Result);
  }
  return Stack.size() == 1 ? Stack[0] : NAN;
}

/// Empty if \p Word cannot be followed.
inline std::vector<char> argumentOf(const std::string &Word,
                                    const LaunchValues &Of) {
  size_t Equals = Word.find('=');
  std::string Formula = Word.substr(Equals + 1);
  Number Exact = evaluate(Formula, Of);
  if (Equals == 0)
    return Exact >= 0 && Exact < Of.Arguments.size()
               ? Of.Arguments[static_cast<size_t>(Exact)]
               : std::vector<char>();
  return withType(Word.substr(0, Equals), [&](auto Value) {
    if (!holds<decltype(Value)>(Exact))
      return std::vector<char>();
    Value = static_cast<decltype(Value)>(Exact);
    const char *Bytes = reinterpret_cast<const char *>(&Value);
    return std::vector<char>(Bytes, Bytes + sizeof Value);
  });
}

} // namespace rule

/// What \p Rules make of the launch \p Made. It has no arguments if those stay.
/// Nothing unless a rule is for that launch, and all such rules agree.
inline std::optional<LaunchValues>
applyRules(const std::vector<std::string> &Rules, const LaunchValues &Made) {
  std::optional<LaunchValues> Agreed;
  for (const std::string &Rule : Rules) {
    std::istringstream Formulas(Rule);
    std::string Formula;
    Formulas >> Formula;
    if (rule::evaluate(Formula, Made) == 0)
      continue;
    LaunchValues New;
    for (unsigned &Part : New.Shape) {
      rule::Number Value =
          Formulas >> Formula ? rule::evaluate(Formula, Made) : NAN;
      if (!rule::holds<unsigned>(Value))
        return std::nullopt;
      Part = static_cast<unsigned>(Value);
    }
    while (Formulas >> Formula)
      if (New.Arguments.emplace_back(rule::argumentOf(Formula, Made)).empty())
        return std::nullopt;
    if (Agreed &&
        (Agreed->Shape != New.Shape || Agreed->Arguments != New.Arguments))
      return std::nullopt;
    Agreed = New;
  }
  return Agreed;
}

} // namespace regfix

#endif // REGFIX_PROTOCOL_LAUNCHRULE_H
