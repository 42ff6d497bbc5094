/* What the printers share: indentation, the escapes in spellings, and
   directives.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "print.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void
print_character (struct printer *out, char c)
{
  if (!out->in_line && c != '\n')
    fprintf (out->file, "%*s", out->indent, "");
  fputc (c, out->file);
  out->in_line = c != '\n';
}

/* As printf, to OUT, with each line indented.  */

void
print (struct printer *out, const char *format, ...)
{
  char *text;
  va_list arguments;
  va_start (arguments, format);
  int length = vasprintf (&text, format, arguments);
  va_end (arguments);
  if (length < 0)
    abort ();
  for (int i = 0; i < length; i++)
    print_character (out, text[i]);
  free (text);
}

void
print_name (struct printer *out, const struct variable *variable)
{
  print (out, "%c%d",
         variable->storage == HASH    ? 'h'
         : variable->storage == INDEX ? 'i'
                                      : 'v',
         variable->number);
}

void
print_function_name (struct printer *out, const struct function *f)
{
  print (out, "%s%d",
         !f->kernel    ? "f"
         : out->serial ? "serial"
                       : "kernel",
         f->number);
}

/* Return the clause that makes F an OpenACC routine.  */

const char *
routine_level (const struct function *f)
{
  return f->levels & WORKER ? "worker" : f->levels ? "vector" : "seq";
}

static const char *
spelt (const struct printer *out, struct spelling spelling)
{
  return has (out->program, FORTRAN) ? spelling.fortran : spelling.c;
}

static void
print_sentinel (struct printer *out)
{
  print (out, "%s%s ", out->language->sentinel,
         has (out->program, OPENMP) ? "omp" : "acc");
}

/* Print the words of DIRECTIVE, after the sentinel and PREFIX.  */

static void
print_words (struct printer *out, const char *prefix,
             const struct directive *directive)
{
  const char *words = directive->words, *loop = strstr (words, "for");
  print_sentinel (out);
  if (loop)
    print (out, "%s%.*s%s%s", prefix, (int) (loop - words), words,
           out->language->loop_word, loop + strlen ("for"));
  else
    print (out, "%s%s", prefix, words);
}

/* NOLINTBEGIN(misc-no-recursion): the generator bounds the depth of nodes.  */

static void
print_directives (struct printer *out, const struct construct *c)
{
  for (int i = 0; i < c->n_directives; i++)
    {
      const struct directive *directive = &c->directives[i];
      if (directive->guarded)
        print (out, "%s", out->language->guard);
      print_words (out, "", directive);
      for (int k = 0; k < directive->clauses->n_operands; k++)
        {
          print (out, " ");
          print_node (out, directive->clauses->operands[k]);
        }
      print (out, "\n");
    }
}

/* Print what ends the directives of C in Fortran.  */

static void
print_ends (struct printer *out, const struct construct *c)
{
  for (int i = c->n_directives - 1; i >= 0; i--)
    {
      const struct directive *directive = &c->directives[i];
      if (!(directive->leaves & LOOP))
        {
          print_words (out, "end ", directive);
          print (out, "\n");
        }
      if (directive->guarded)
        print (out, "%s", out->language->end_guard);
    }
}

/* Print what ESCAPE stands for in NODE.  */

static void
print_escape (struct printer *out, const struct node *node, char escape)
{
  switch (escape)
    {
    case ',':
      for (int i = 0; i < node->n_operands; i++)
        {
          print (out, "%s", i ? ", " : "");
          print_node (out, node->operands[i]);
        }
      break;
    case 'v':
      print_name (out, node->variable);
      break;
    case 'D':
      out->language->declaration (out, node->variable);
      break;
    case 'r':
      print (out, "%s", spelt (out, node->variable->reduction->name));
      break;
    case 't':
    case 'e':
      out->language->type (out,
                           escape == 't' ? node->type : node->type->element);
      break;
    case 'n':
    case 'd':
      print (out, "%d", escape == 'n' ? node->type->length : node->number);
      break;
    case 'f':
      print_function_name (out, node->function);
      break;
    case 'b':
      out->language->block (out, node);
      break;
    case 'c':
    case 'C':
      if (!out->serial)
        (escape == 'c' ? print_directives : print_ends) (out, node->construct);
      break;
    case '+':
    case '=':
      break;
    case '!':
      print_sentinel (out);
      break;
    default:
      print_node (out, node->operands[escape - '0']);
    }
}

void
print_node (struct printer *out, const struct node *node)
{
  for (const char *text = spelt (out, node->spelling); *text; text++)
    if (*text != '$')
      print_character (out, *text);
    else if (strchr (out->serial ? "!+" : "=", *++text))
      text = strchr (text, '\n');
    else
      print_escape (out, node, *text);
}

void
print_statements (struct printer *out, const struct node *block)
{
  for (int i = 0; i < block->n_operands; i++)
    print_node (out, block->operands[i]);
}

/* NOLINTEND(misc-no-recursion)  */
