//===- Serialize.h - Plain data to bytes and back -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This turns plain structs into bytes and back, for the cache and for hashing.

#ifndef REGFIX_CORE_SERIALIZE_H
#define REGFIX_CORE_SERIALIZE_H

#include "regfix/Core/Support.h"
#include <cstring>
#include <set>
#include <tuple>

namespace regfix {
namespace detail {

struct AnyField {
  template <typename T> operator T() const;
};

template <typename T, typename... Known> constexpr size_t countFields() {
  if constexpr (requires { T{Known()..., AnyField()}; })
    return countFields<T, Known..., AnyField>();
  else
    return sizeof...(Known);
}

/// All members of an aggregate, so that none can be left out of a key.
template <typename T> auto fieldsOf(T &Value) {
  constexpr size_t Count = countFields<std::remove_const_t<T>>();
  static_assert(Count <= 22, "add a line below");
#define REGFIX_TIE(Size, ...)                                                  \
  if constexpr (Count == Size) {                                               \
    auto &[__VA_ARGS__] = Value;                                               \
    return std::tie(__VA_ARGS__);                                              \
  }
  REGFIX_TIE(1, A)
  REGFIX_TIE(2, A, B)
  REGFIX_TIE(3, A, B, C)
  REGFIX_TIE(4, A, B, C, D)
  REGFIX_TIE(5, A, B, C, D, E)
  REGFIX_TIE(6, A, B, C, D, E, F)
  REGFIX_TIE(7, A, B, C, D, E, F, G)
  REGFIX_TIE(8, A, B, C, D, E, F, G, H)
  REGFIX_TIE(9, A, B, C, D, E, F, G, H, I)
  REGFIX_TIE(10, A, B, C, D, E, F, G, H, I, J)
  REGFIX_TIE(11, A, B, C, D, E, F, G, H, I, J, K)
  REGFIX_TIE(12, A, B, C, D, E, F, G, H, I, J, K, L)
  REGFIX_TIE(13, A, B, C, D, E, F, G, H, I, J, K, L, M)
  REGFIX_TIE(14, A, B, C, D, E, F, G, H, I, J, K, L, M, N)
  REGFIX_TIE(15, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O)
  REGFIX_TIE(16, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P)
  REGFIX_TIE(17, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q)
  REGFIX_TIE(18, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R)
  REGFIX_TIE(19, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S)
  REGFIX_TIE(20, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, U)
  REGFIX_TIE(21, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, U, V)
  REGFIX_TIE(22, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, U, V,
             W)
#undef REGFIX_TIE
}

template <typename T> void put(std::string &Out, const T &Value) {
  if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    Out.append(reinterpret_cast<const char *>(&Value), sizeof Value);
  } else if constexpr (std::is_aggregate_v<T>) {
    std::apply([&](const auto &...Field) { (put(Out, Field), ...); },
               fieldsOf(Value));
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
  } else if constexpr (std::is_aggregate_v<T>) {
    return std::apply([&](auto &...Field) { return (take(In, Field) && ...); },
                      fieldsOf(Value));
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

/// The bytes are private to one build of the program.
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
