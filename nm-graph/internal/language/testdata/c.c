#ifndef CART_H
#define CART_H
#include <stdio.h>
#include "cart.h"
#define MAX_ITEMS 10
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#ifdef __cplusplus
extern "C" {
#endif

/* One line of a cart. */
typedef struct line_s {
  int count, *prices;
  void (*on_change)(int);
  union { int a; } u;
} line_t;
typedef struct { int x; } point;
typedef struct cart_s cart_t;
typedef void (*cart_cb)(cart_t *cart);
enum state { OPEN, PAID = 2 };
struct forward;
static const char *names[] = {"a"};
extern int errors;

SHOP_EXTERN int cart_total(const cart_t *cart);
SHOP_EXTERN cart_t* cart_new(void);

// Frees it.
static char *
cart_free(struct cart_s *cart) {
  int local = 0;
#ifdef _WIN32
  if (a) {
#else
  if (b) {
#endif
  }
}
TEST_IMPL(cart_empty) { return 0; }
int after(void) { return 1; }
#ifdef __cplusplus
}
#endif
#endif
