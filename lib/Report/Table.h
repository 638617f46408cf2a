//===- Table.h - Rows and columns, as text or Markdown --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This lays out the tables of comparisons and of built files.

#ifndef REGFIX_LIB_REPORT_TABLE_H
#define REGFIX_LIB_REPORT_TABLE_H

#include "regfix/Core/Support.h"
#include "llvm/Support/raw_ostream.h"

namespace regfix {

struct Table {
  struct Column {
    std::string Title;
    bool IsNumber = false;
  };

  std::vector<Column> Columns;
  std::vector<Strings> Rows;

  void printText(llvm::raw_ostream &Out) const;
  void printMarkdown(llvm::raw_ostream &Out) const;
};

/// \p Text on one line, with nothing in it that Markdown would act on.
std::string escapeMarkdown(StringRef Text);

/// \p Name with its middle left out, if it would not fit into a column.
std::string abridged(StringRef Name);

} // namespace regfix

#endif // REGFIX_LIB_REPORT_TABLE_H
