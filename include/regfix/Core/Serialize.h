//===- Serialize.h - Plain data to bytes and back -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_CORE_SERIALIZE_H
#define REGFIX_CORE_SERIALIZE_H

#include "regfix/Core/Support.h"
#include <cstring>
#include <set>
#include <tuple>

/// Lists the members that serialize() stores. The bytes are private to one
/// build of the program: they serve the cache and hashing, not users.
#define REGFIX_FIELDS(...)                                                     \
  auto fields() { return std::tie(__VA_ARGS__); }                              \
  auto fields() const { return std::tie(__VA_ARGS__); }

namespace regfix {
namespace detail {

template <typename T> void put(std::string &Out, const T &Value) {
  if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    Out.append(reinterpret_cast<const char *>(&Value), sizeof Value);
  } else if constexpr (requires { Value.fields(); }) {
    std::apply([&](const auto &...Field) { (put(Out, Field), ...); },
               Value.fields());
  } else {
    put(Out, static_cast<uint32_t>(Value.size()));
    for (const auto &Element : Value)
      put(Out, Element);
  }
}

template <typename T> bool take(StringRef &In, T &Value) {
  if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    if (In.size() < sizeof Value)
      return false;
    std::memcpy(&Value, In.data(), sizeof Value);
    In = In.drop_front(sizeof Value);
    return true;
  } else if constexpr (requires { Value.fields(); }) {
    return std::apply([&](auto &...Field) { return (take(In, Field) && ...); },
                      Value.fields());
  } else {
    uint32_t Size = 0;
    if (!take(In, Size))
      return false;
    for (; Size != 0; --Size) {
      typename T::value_type Element{};
      if (!take(In, Element))
        return false;
      Value.insert(Value.end(), std::move(Element));
    }
    return true;
  }
}

} // namespace detail

template <typename... Ts> std::string serialize(const Ts &...Values) {
  std::string Out;
  (detail::put(Out, Values), ...);
  return Out;
}

template <typename T> std::optional<T> deserialize(StringRef Bytes) {
  T Value{};
  if (!detail::take(Bytes, Value) || !Bytes.empty())
    return std::nullopt;
  return Value;
}

} // namespace regfix

#endif // REGFIX_CORE_SERIALIZE_H
