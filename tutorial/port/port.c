/* The recursive schedule in plain C: an example of a port, and the benchmarks' yardstick.
 *
 *     cc -O2 port.c -lm -o port
 *     mrfseg verify -- ./port
 *
 * The rules are in docs/regions.md and the protocol in docs/porting.md.
 * With --time, each whole run's seconds go to standard error, without input and output.
 */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define EPSILON (1.0 / 1048576)
#define VARIANCE_FLOOR (1.0 / 12)

enum { LIKELIHOOD = 1, SPLIT = 2, RECURSIVE = 10, RUN_RECURSIVE = 20 };

typedef struct { int64_t size, total, squares; } Sums;
typedef struct { int moves, regions; double likelihood; } Entry;

/* NW, N, NE, W, E, SW, S, SE. The last four meet every pair of neighbours once. */
static const int DOWN[8] = {-1, -1, -1, 0, 0, 1, 1, 1};
static const int RIGHT[8] = {-1, 0, 1, -1, 1, -1, 0, 1};
static const int DIRECT[8] = {0, 1, 0, 1, 1, 0, 1, 0};

/* Pictures have a frame one pixel wide, labelled OUTSIDE, so a neighbour is at a fixed offset. */
enum { OUTSIDE = -1 };
static int height, width, area, framed_area, offset[8], timing;
static double temperature, diagonal_weight;
static int *picture, *labels, *pieces, *stack;
static Sums *sums;

static void *resized(void *memory, size_t count, size_t size) {
    memory = realloc(memory, count * size);
    if (!memory) { fputs("out of memory\n", stderr); exit(1); }
    return memory;
}

static int at(int row, int column) { return (row + 1) * (width + 2) + column + 1; }

/* (III.7): a pixel joins (sign 1) or leaves (sign -1). */
static Sums updated(Sums region, int64_t level, int sign) {
    return (Sums){region.size + sign, region.total + sign * level,
                  region.squares + sign * level * level};
}

/* (III.9) with the floor. The variance is measured from a whole level, to stay exact. */
static double cost(Sums region) {
    if (region.size == 0) return 0;
    int64_t base = region.total / region.size, rest = region.total % region.size;
    double n = region.size;
    double variance = (region.squares - base * (region.total + rest) - rest * (rest / n)) / n;
    double floored = variance > VARIANCE_FLOOR ? variance : VARIANCE_FLOOR;
    return n / 2 * (log(floored) + variance / floored);
}

static void add_up_regions(int regions) {
    memset(sums, 0, regions * sizeof *sums);
    for (int p = 0; p < framed_area; p++)
        if (labels[p] != OUTSIDE) sums[labels[p]] = updated(sums[labels[p]], picture[p], 1);
}

/* (III.5). It also counts the diagonal and the direct cliques, into cut[0] and cut[1]. */
static double log_likelihood(int regions, int cut[2]) {
    cut[0] = cut[1] = 0;
    for (int p = 0; p < framed_area; p++)
        for (int k = 4; k < 8 && labels[p] != OUTSIDE; k++)
            if (labels[p + offset[k]] != labels[p] && labels[p + offset[k]] != OUTSIDE)
                cut[DIRECT[k]]++;
    double total = -(cut[1] + diagonal_weight * cut[0]) / temperature;
    for (int r = 0; r < regions; r++) total -= cost(sums[r]);
    return total - area / 2.0 * log(2 * acos(-1));
}

/* Number the 8-connected pieces by their first pixels. Returns how many there are. */
static int split(void) {
    int count = 0;
    memset(pieces, OUTSIDE, framed_area * sizeof *pieces);
    for (int seed = 0; seed < framed_area; seed++) {
        if (labels[seed] == OUTSIDE || pieces[seed] >= 0) continue;
        int top = 0;
        pieces[stack[top++] = seed] = count;
        while (top) {
            int p = stack[--top];
            for (int k = 0; k < 8; k++) {
                int q = p + offset[k];
                if (pieces[q] < 0 && labels[q] == labels[p]) pieces[stack[top++] = q] = count;
            }
        }
        count++;
    }
    memcpy(labels, pieces, framed_area * sizeof *labels);
    add_up_regions(count);
    return count;
}

/* (III.11): the label that a pixel takes. Option 0 is its own, and the rest are its candidates. */
static int decide(int p) {
    int level = picture[p], count = 1, option[9];
    double weight[9], gain[9], largest = 0;
    option[0] = labels[p], weight[0] = 0;
    for (int k = 0; k < 8; k++) {
        int q = p + offset[k], i = 0;
        if (labels[q] == OUTSIDE) continue;
        while (i < count && option[i] != labels[q]) i++;
        if (i == count) option[count] = labels[q], weight[count++] = 0;
        weight[i] += DIRECT[k] ? 1 : diagonal_weight;
    }
    if (count == 1) return option[0];

    double leaving = cost(sums[option[0]]) - cost(updated(sums[option[0]], level, -1));
    for (int i = 1; i < count; i++) {
        double joining = cost(sums[option[i]]) - cost(updated(sums[option[i]], level, 1));
        gain[i] = (weight[i] - weight[0]) / temperature + leaving + joining;
        if (gain[i] > largest) largest = gain[i];
    }
    if (largest > EPSILON)
        for (int i = 1; i < count; i++)
            if (gain[i] >= largest - EPSILON) return option[i];
    return option[0];
}

/* One scan, in one of the four directions of Fig. III.8. Returns its number of moves. */
static int sweep(int number) {
    int upwards = number % 2 == 1, leftwards = number % 4 == 1 || number % 4 == 2, moves = 0;
    for (int i = 0; i < height; i++)
        for (int j = 0; j < width; j++) {
            int row = upwards ? height - 1 - i : i, column = leftwards ? width - 1 - j : j;
            int p = at(row, column), from = labels[p], to = decide(p);
            if (to == from) continue;
            labels[p] = to;
            sums[from] = updated(sums[from], picture[p], -1);
            sums[to] = updated(sums[to], picture[p], 1);
            moves++;
        }
    return moves;
}

static void print_labels(void) {
    for (int i = 0; i < area; i++) printf("%d ", labels[at(i / width, i % width)]);
    puts("");
}

/* Sweep and split until nothing moves. Prints the history and the labels. */
static void run(void) {
    clock_t began = clock();
    Entry *history = NULL;
    int done = 0, cut[2];
    split();
    do {
        history = resized(history, done + 1, sizeof *history);
        history[done].moves = sweep(done);
        history[done].regions = split();
        history[done].likelihood = log_likelihood(history[done].regions, cut);
    } while (history[done++].moves);
    if (timing) fprintf(stderr, "%f\n", (double)(clock() - began) / CLOCKS_PER_SEC);

    printf("%d\n", 3 * done + area);
    for (int s = 0; s < done; s++)
        printf("%d %d %.17g\n", history[s].moves, history[s].regions, history[s].likelihood);
    print_labels();
    free(history);
}

static double number(void) {
    double value;
    if (scanf("%lf", &value) != 1) { fputs("the request ends early\n", stderr); exit(1); }
    return value;
}

static void read_case(void) {
    height = number(), width = number(), temperature = number(), diagonal_weight = number();
    number(); /* min_size, which only cleaning uses */
    area = height * width, framed_area = (height + 2) * (width + 2);
    for (int k = 0; k < 8; k++) offset[k] = DOWN[k] * (width + 2) + RIGHT[k];
    picture = resized(picture, 4 * (size_t)framed_area, sizeof *picture);
    labels = picture + framed_area, pieces = labels + framed_area, stack = pieces + framed_area;
    sums = resized(sums, area, sizeof *sums);
    memset(labels, OUTSIDE, framed_area * sizeof *labels);
    for (int i = 0; i < area; i++) picture[at(i / width, i % width)] = number();
    for (int i = 0; i < area; i++) labels[at(i / width, i % width)] = number();
    add_up_regions(area);
}

int main(int argc, char **argv) {
    int layer, count, cut[2];
    timing = argc > 1 && strcmp(argv[1], "--time") == 0;
    while (scanf("%d %d", &layer, &count) == 2) {
        if (layer == LIKELIHOOD) {
            read_case();
            double likelihood = log_likelihood(area, cut);
            printf("3\n%d %d %.17g\n", cut[1], cut[0], likelihood);
        } else if (layer == SPLIT || (layer >= RECURSIVE && layer < RECURSIVE + 4)) {
            read_case();
            if (layer == SPLIT) split(); else sweep(layer - RECURSIVE);
            printf("%d\n", area);
            print_labels();
        } else if (layer == RUN_RECURSIVE) {
            read_case();
            run();
        } else {
            while (count--) number();
            puts("-1"); /* declined */
        }
        fflush(stdout);
    }
    return 0;
}
