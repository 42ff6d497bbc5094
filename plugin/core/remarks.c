/* Keep findings and remarks, and turn them into words and back.

   A record is a run of KEY=VALUE words.  The first names its pass or check,
   and a member that is null or zero has no word:

     pass=flatten done=1 file=k.c line=7 column=9 function=saxpy cause=...

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/remarks.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MEMBER(NAME) offsetof (struct gx_record, NAME)

/* The members that have a word of their own.  */
static const struct member
{
  const char *key;
  enum
  {
    STRING,
    BOOL,
    INT,
    INT64
  } type;
  size_t offset;
} members[] = {
  { "pass", STRING, MEMBER (pass) },
  { "done", BOOL, MEMBER (done) },
  { "file", STRING, MEMBER (place.file) },
  { "line", INT, MEMBER (place.line) },
  { "column", INT, MEMBER (place.column) },
  { "function", STRING, MEMBER (function) },
  { "cause", STRING, MEMBER (cause) },
  { "subject", STRING, MEMBER (subject) },
  { "remedy", STRING, MEMBER (remedy.text) },
  { "remedy-ids", STRING, MEMBER (remedy.ids) },
  { "cost", INT64, MEMBER (cost) },
  { "repaired", BOOL, MEMBER (repaired) },
  { "unproven", BOOL, MEMBER (unproven) },
  { "harmless", BOOL, MEMBER (harmless) },
  { "related-file", STRING, MEMBER (related.file) },
  { "related-line", INT, MEMBER (related.line) },
  { "related-column", INT, MEMBER (related.column) },
  { "related", STRING, MEMBER (related_text) },
  { "figure1", STRING, MEMBER (figures[0].key) },
  { "value1", INT64, MEMBER (figures[0].value) },
  { "figure2", STRING, MEMBER (figures[1].key) },
  { "value2", INT64, MEMBER (figures[1].value) },
  { "figure3", STRING, MEMBER (figures[2].key) },
  { "value3", INT64, MEMBER (figures[2].value) },
  { "figure4", STRING, MEMBER (figures[3].key) },
  { "value4", INT64, MEMBER (figures[3].value) },
  { "edit1", STRING, MEMBER (edits.at[0].text) },
  { "edit1-file", STRING, MEMBER (edits.at[0].place.file) },
  { "edit1-line", INT, MEMBER (edits.at[0].place.line) },
  { "edit1-column", INT, MEMBER (edits.at[0].place.column) },
  { "edit1-end", INT, MEMBER (edits.at[0].end_column) },
  { "edit2", STRING, MEMBER (edits.at[1].text) },
  { "edit2-file", STRING, MEMBER (edits.at[1].place.file) },
  { "edit2-line", INT, MEMBER (edits.at[1].place.line) },
  { "edit2-column", INT, MEMBER (edits.at[1].place.column) },
  { "edit2-end", INT, MEMBER (edits.at[1].end_column) },
  { "edited-lines", INT64, MEMBER (edited_lines) },
  { "line-limit", INT, MEMBER (line_limit) },
  { "fixed-form", BOOL, MEMBER (fixed_form) },
  { "fingerprint", STRING, MEMBER (fingerprint) },
  { "folder", STRING, MEMBER (folder) },
  { NULL, STRING, 0 },
};

void
gx_add_record (struct gx_records *records, struct gx_record record)
{
  for (const struct member *m = members; m->key; m++)
    {
      const char **text = (void *) ((char *) &record + m->offset);
      if (m->type == STRING && *text)
        *text = gx_copy_string (&records->arena, *text, strlen (*text));
    }
  GX_PUSH (&records->arena, records->all, record);
}

/* Return the word for the member M of RECORD, or null if it needs none.  */

static const char *
encode_member (struct gx_arena *arena, const struct gx_record *record,
               const struct member *m)
{
  const void *at = (const char *) record + m->offset;
  if (m->type == STRING)
    {
      const char *text = *(const char *const *) at;
      return text ? gx_format (arena, "%s=%s", m->key, text) : NULL;
    }
  int64_t number = m->type == BOOL  ? *(const bool *) at
                   : m->type == INT ? *(const int *) at
                                    : *(const int64_t *) at;
  return number ? gx_format (arena, "%s=%" PRId64, m->key, number) : NULL;
}

const char **
gx_encode_records (struct gx_arena *arena, const struct gx_records *records)
{
  GX_VEC (const char *) words = { 0 };
  for (gx_id i = 0; i < records->all.count; i++)
    {
      const struct gx_record *record = &records->all.at[i];
      const char *word;
      if (!record->pass)
        GX_PUSH (arena, words,
                 gx_format (arena, "check=%s", gx_record_name (record)));
      for (const struct member *m = members; m->key; m++)
        if ((word = encode_member (arena, record, m)))
          GX_PUSH (arena, words, word);
    }
  GX_PUSH (arena, words, NULL);
  return words.at;
}

/* Return the value of WORD if it has KEY, or else null.  */

static const char *
value_of (const char *word, const char *key)
{
  size_t length = strlen (key);
  return strncmp (word, key, length) == 0 && word[length] == '='
             ? word + length + 1
             : NULL;
}

/* Set the member of RECORD that WORD names, if any.  */

static void
decode_word (struct gx_record *record, const char *word)
{
  const int decimal = 10;
  const char *value = value_of (word, "check");
  for (int check = 0; value && check < GX_N_CHECKS; check++)
    if (strcmp (value, gx_checks[check].name) == 0)
      record->check = (enum gx_check) check;
  for (const struct member *m = members; m->key; m++)
    if ((value = value_of (word, m->key)))
      {
        void *at = (char *) record + m->offset;
        int64_t number = strtoll (value, NULL, decimal);
        if (m->type == STRING)
          *(const char **) at = value;
        else if (m->type == BOOL)
          *(bool *) at = number;
        else if (m->type == INT)
          *(int *) at = (int) number;
        else
          *(int64_t *) at = number;
      }
}

void
gx_decode_records (struct gx_records *records, const char *const *words,
                   size_t count)
{
  for (size_t i = 0; i < count;)
    {
      struct gx_record record = { .check = GX_N_CHECKS, .from_host = true };
      do
        decode_word (&record, words[i++]);
      while (i < count && !value_of (words[i], "pass")
             && !value_of (words[i], "check"));
      if (record.function && record.cause
          && (record.pass
              || (record.check != GX_N_CHECKS && record.remedy.text)))
        gx_add_record (records, record);
    }
}
