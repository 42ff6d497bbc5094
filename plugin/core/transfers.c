/* Keep transfers, and turn them into words and back.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/transfers.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The words of one transfer.  */
enum
{
  WORD_FOLDER,
  WORD_FILE,
  WORD_LINE,
  WORD_COLUMN,
  WORD_FUNCTION,
  WORD_VARIABLE,
  WORD_DIRECTION,
  WORD_IMPLICIT,
  WORD_BYTES,
  N_WORDS
};

void
gx_add_transfer (struct gx_transfers *transfers,
                 struct gx_data_transfer transfer)
{
  const char **strings[]
      = { &transfer.place.file, &transfer.folder, &transfer.function,
          &transfer.variable, &transfer.direction };
  for (size_t i = 0; i < sizeof strings / sizeof *strings; i++)
    if (*strings[i])
      *strings[i] = gx_copy_string (&transfers->arena, *strings[i],
                                    strlen (*strings[i]));
  GX_PUSH (&transfers->arena, transfers->all, transfer);
}

const char **
gx_encode_transfers (struct gx_transfers *transfers)
{
  struct gx_arena *arena = &transfers->arena;
  const char **words = GX_NEW (arena, const char *,
                               (size_t) transfers->all.count *N_WORDS + 1);
  for (gx_id i = 0; i < transfers->all.count; i++)
    {
      const struct gx_data_transfer *transfer = &transfers->all.at[i];
      const char **own = words + (size_t) i * N_WORDS;
      own[WORD_FOLDER] = transfer->folder ? transfer->folder : "";
      own[WORD_FILE] = transfer->place.file ? transfer->place.file : "";
      own[WORD_LINE] = gx_format (arena, "%d", transfer->place.line);
      own[WORD_COLUMN] = gx_format (arena, "%d", transfer->place.column);
      own[WORD_FUNCTION] = transfer->function;
      own[WORD_VARIABLE] = transfer->variable;
      own[WORD_DIRECTION] = transfer->direction;
      own[WORD_IMPLICIT] = transfer->implicit ? "1" : "0";
      own[WORD_BYTES] = gx_format (arena, "%" PRId64, transfer->bytes);
    }
  return words;
}

void
gx_decode_transfers (struct gx_transfers *transfers, const char *const *words,
                     size_t count)
{
  const int decimal = 10;
  for (; count >= N_WORDS; count -= N_WORDS, words += N_WORDS)
    if (strcmp (words[WORD_DIRECTION], "to") == 0
        || strcmp (words[WORD_DIRECTION], "from") == 0
        || strcmp (words[WORD_DIRECTION], "tofrom") == 0)
      gx_add_transfer (
          transfers,
          (struct gx_data_transfer){
              .place = { words[WORD_FILE],
                         (int) strtol (words[WORD_LINE], NULL, decimal),
                         (int) strtol (words[WORD_COLUMN], NULL, decimal), 0 },
              .folder = *words[WORD_FOLDER] ? words[WORD_FOLDER] : NULL,
              .function = words[WORD_FUNCTION],
              .variable = words[WORD_VARIABLE],
              .direction = words[WORD_DIRECTION],
              .implicit = *words[WORD_IMPLICIT] == '1',
              .bytes = strtoll (words[WORD_BYTES], NULL, decimal) });
}
