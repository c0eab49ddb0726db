/* Stands in for the 28 MB of OpenBLAS that numpy links to. Real dot and matrix products are
   plain loops. Every other routine (complex products, numpy.linalg) is `unsupported`. */
#include <stdio.h>
#include <stdlib.h>

#ifndef INT
#define INT int /* 64-bit numpy passes long long */
#endif

enum { ROW_MAJOR = 101, PLAIN = 111, TRANSPOSED = 112 };

#define AT(m, lead, op, i, j) \
    m[(order == ROW_MAJOR) == (op == PLAIN) ? (i) * lead + (j) : (j) * lead + (i)]
/* With beta at zero, the output may hold anything, even NaN. */
#define STORE(out, sum) out = alpha * (sum) + (beta ? beta * out : 0)

#define ROUTINES(p, T)                                                                          \
    T cblas_##p##dot(INT n, const T *x, INT dx, const T *y, INT dy) {                           \
        double sum = 0;                                                                         \
        for (INT i = 0; i < n; i++) sum += x[i * dx] * y[i * dy];                               \
        return sum;                                                                             \
    }                                                                                           \
    void cblas_##p##axpy(INT n, T alpha, const T *x, INT dx, T *y, INT dy) {                    \
        for (INT i = 0; i < n; i++) y[i * dy] += alpha * x[i * dx];                             \
    }                                                                                           \
    void cblas_##p##gemv(int order, int op, INT m, INT n, T alpha, const T *a, INT lda,         \
                         const T *x, INT dx, T beta, T *y, INT dy) {                            \
        for (INT i = 0; i < (op == PLAIN ? m : n); i++) {                                       \
            double sum = 0;                                                                     \
            for (INT j = 0; j < (op == PLAIN ? n : m); j++) sum += AT(a, lda, op, i, j) * x[j * dx]; \
            STORE(y[i * dy], sum);                                                              \
        }                                                                                       \
    }                                                                                           \
    void cblas_##p##gemm(int order, int op_a, int op_b, INT m, INT n, INT k, T alpha,           \
                         const T *a, INT lda, const T *b, INT ldb, T beta, T *c, INT ldc) {     \
        for (INT i = 0; i < m; i++)                                                             \
            for (INT j = 0; j < n; j++) {                                                       \
                double sum = 0;                                                                 \
                for (INT l = 0; l < k; l++) sum += AT(a, lda, op_a, i, l) * AT(b, ldb, op_b, l, j); \
                STORE(AT(c, ldc, PLAIN, i, j), sum);                                            \
            }                                                                                   \
    }                                                                                           \
    /* Fills both triangles, as numpy goes on to do. */                                         \
    void cblas_##p##syrk(int order, int triangle, int op, INT n, INT k, T alpha, const T *a,    \
                         INT lda, T beta, T *c, INT ldc) {                                      \
        int other = op == PLAIN ? TRANSPOSED : PLAIN;                                           \
        cblas_##p##gemm(order, op, other, n, n, k, alpha, a, lda, a, lda, beta, c, ldc);        \
    }

ROUTINES(s, float)
ROUTINES(d, double)

void unsupported(void) {
    fputs("a small entry has no numpy.linalg and no complex matrix products\n", stderr);
    abort();
}
