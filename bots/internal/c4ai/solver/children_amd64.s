#include "go_asm.h"
#include "textflag.h"

// Each 64-bit lane of a register is the board after a move in one column.
// The comments name the Go that a passage stands for.

#define BOTTOM   Z16
#define ALL      Z17
#define ODD      Z18
#define MOVE     Z19
#define MINE     Z20 // the pieces of the player who made the move
#define THEIRS   Z21
#define TAKEN    Z22
#define PLAYABLE Z23
#define THREATS  Z24
#define REPLIES  Z25
#define CELLS    Z26
#define REST     Z27
#define LINES    Z28

// Truth tables for VPTERNLOGQ $table, c, b, a, which leaves its result in a.
#define A_OR_B_AND_C  $0xf8 // a | b&c
#define A_AND_B_AND_C $0x80
#define A_AND_B_OR_C  $0xe0 // a & (b|c)
#define A_AND_B_NOT_C $0x40 // a & b &^ c

#define SPREAD(value, to) MOVQ value, AX; VPBROADCASTQ AX, to

// THREATS |= completing(MINE, step)
#define COMPLETING(step) \
	VPSLLQ     $step, MINE, Z0;           \
	VPSRLQ     $step, MINE, Z1;           \
	VPSLLQ     $step, Z0, Z2;             \
	VPSRLQ     $step, Z1, Z3;             \
	VPSLLQ     $step, Z2, Z4;             \
	VPSRLQ     $step, Z3, Z5;             \
	VPTERNLOGQ A_AND_B_OR_C, Z1, Z4, Z2;  \
	VPTERNLOGQ A_AND_B_OR_C, Z0, Z5, Z3;  \
	VPTERNLOGQ A_OR_B_AND_C, Z0, Z2, THREATS; \
	VPTERNLOGQ A_OR_B_AND_C, Z1, Z3, THREATS

// to = board.Fours(cells, step)
#define FOURS(cells, step, to) \
	VPSRLQ $step, cells, to;   \
	VPANDQ cells, to, to;      \
	VPSRLQ $(2*step), to, Z5;  \
	VPANDQ Z5, to, to

// cells = the cells that are not above(cells), and some off the board. Each byte is a column.
#define NOT_ABOVE(cells) \
	VPSUBB BOTTOM, cells, Z5; \
	VPXORQ Z5, cells, cells

// LINES |= Fours(CELLS, step) &^ above(Fours(REST, step))
#define UNANSWERED(step) \
	FOURS(CELLS, step, Z0); \
	FOURS(REST, step, Z1);  \
	NOT_ABOVE(Z1);          \
	VPTERNLOGQ A_OR_B_AND_C, Z0, Z1, LINES

#define PREFETCH(column) \
	SHRXQ CX, (children_hash+8*column)(DI), AX; \
	ADDQ  AX, AX;                               \
	PREFETCHT0 (R9)(AX*8)

#define WEIGHT(feature) (order_of+8*feature)(SI)

// to = the safe moves in the columns that a mask has
#define MOVES_OF(mask, to) \
	KMOVB mask, AX;   \
	PDEPQ R8, AX, AX; \
	IMULQ $0xff, AX;  \
	ANDQ  BX, AX;     \
	MOVQ  AX, to

DATA columns<>+0(SB)/8, $0x3f
DATA columns<>+8(SB)/8, $0x3f00
DATA columns<>+16(SB)/8, $0x3f0000
DATA columns<>+24(SB)/8, $0x3f000000
DATA columns<>+32(SB)/8, $0x3f00000000
DATA columns<>+40(SB)/8, $0x3f0000000000
DATA columns<>+48(SB)/8, $0x3f000000000000
GLOBL columns<>(SB), RODATA|NOPTR, $64

// The byte shuffle for board.Mirror, in two lanes.
DATA mirror<>+0(SB)/8, $0x0700010203040506
DATA mirror<>+8(SB)/8, $0x0f08090a0b0c0d0e
GLOBL mirror<>(SB), RODATA|NOPTR, $16

// func findAtOnce(c *children, own, taken, other, moves, favoured uint64, o *order, t *table)
TEXT ·findAtOnce(SB), NOSPLIT, $0-64
	MOVQ         c+0(FP), DI
	MOVQ         moves+32(FP), BX
	MOVQ         favoured+40(FP), DX
	MOVQ         o+48(FP), SI
	MOVQ         $0x01010101010101, R8
	VPBROADCASTQ R8, BOTTOM
	SPREAD($0x3f3f3f3f3f3f3f, ALL)
	SPREAD($0x15151515151515, ODD)

	// Board.Play
	VPBROADCASTQ BX, MOVE
	VPANDQ       columns<>(SB), MOVE, MOVE
	SPREAD(own+8(FP), MINE)
	SPREAD(taken+16(FP), TAKEN)
	VPXORQ       MINE, TAKEN, THEIRS
	VPORQ        MOVE, MINE, MINE
	VPORQ        MOVE, TAKEN, TAKEN
	VPADDQ       BOTTOM, TAKEN, PLAYABLE

	// hashBoard
	VPADDQ          THEIRS, PLAYABLE, Z0
	VBROADCASTI32X4 mirror<>(SB), Z1
	VPSHUFB         Z1, Z0, Z1
	VPMINUQ         Z1, Z0, Z0
	SPREAD($const_hashFactor, Z1)
	VPMULLQ         Z1, Z0, Z0
	VMOVDQU64       Z0, children_hash(DI)

	// table.bucket, fetched while the rest is worked out
	MOVQ t+56(FP), R9
	MOVQ table_shift(R9), CX
	MOVQ table_buckets(R9), R9
	PREFETCH(0); PREFETCH(1); PREFETCH(2); PREFETCH(3); PREFETCH(4); PREFETCH(5); PREFETCH(6)

	// board.Threats, less the taken cells
	VPSLLQ     $1, MINE, THREATS
	VPSLLQ     $2, MINE, Z0
	VPSLLQ     $3, MINE, Z1
	VPTERNLOGQ A_AND_B_AND_C, Z0, Z1, THREATS
	COMPLETING(7)
	COMPLETING(8)
	COMPLETING(9)
	VPTERNLOGQ A_AND_B_NOT_C, TAKEN, ALL, THREATS
	VMOVDQU64  THREATS, children_threats(DI)

	// Board.SafeMoves. K1 has the lanes with no forced reply.
	VPANDQ      ALL, PLAYABLE, PLAYABLE
	VPANDQ      THREATS, PLAYABLE, REPLIES
	VPTESTNMQ   REPLIES, REPLIES, K1
	VPOPCNTQ    REPLIES, Z0
	SPREAD($1, Z6)
	VPCMPUQ     $2, Z6, Z0, K2 // at most one
	VMOVDQA64   PLAYABLE, K1, REPLIES
	VPSRLQ      $1, THREATS, Z0
	VPANDNQ.Z   REPLIES, Z0, K2, REPLIES
	VMOVDQU64   REPLIES, children_replies(DI)
	VPTESTNMQ   REPLIES, REPLIES, K2
	MOVES_OF(K2, children_fatal(DI))

	// order.byThreats
	SPREAD(other+24(FP), Z0)
	VPSLLQ        $1, Z0, Z0
	VPANDNQ       THREATS, Z0, Z0
	VPOPCNTQ      Z0, Z1
	VPMULDQ.BCST  WEIGHT(const_perThreat), Z1, Z1
	VPBROADCASTQ  DX, Z2
	VPTERNLOGQ    A_AND_B_NOT_C, REPLIES, Z0, Z2
	VPOPCNTQ      Z2, Z2
	VPMULDQ.BCST  WEIGHT(const_perGoodThreat), Z2, Z2
	VPADDQ        Z2, Z1, Z1
	VPTESTMQ      REPLIES, Z0, K2
	VPADDQ.BCST   WEIGHT(const_forcing), Z1, K2, Z1
	VPSLLQ        $1, MOVE, Z2
	VPTESTMQ      Z2, Z0, K2
	VPADDQ.BCST   WEIGHT(const_spoiling), Z1, K2, Z1
	VMOVDQU64     Z1, children_promise(DI)

	// Ceiling. Z2 is the odd threats that it needs, Z3 the first of them, and Z4 that one's column.
	VPXORQ    Z2, Z2, Z2
	TESTQ     $1, DX
	JZ        paired // the second player moved, so the open cells pair off
	VPANDQ    ODD, THREATS, Z2
	VPTESTMQ  Z2, Z2, K1, K1

paired:
	VPSUBQ     Z6, Z2, Z3
	VPTESTMQ   Z3, Z2, K3 // lanes with several are left for Ceiling itself to try
	VPANDNQ    Z2, Z3, Z3
	VPTESTMB   Z3, Z3, K2
	VPMOVM2B   K2, Z4
	VPXORQ     ODD, Z4, Z0
	VPTERNLOGQ A_AND_B_NOT_C, TAKEN, ALL, Z0
	VPORQ      THEIRS, PLAYABLE, CELLS
	VPORQ      Z0, CELLS, CELLS
	VPANDNQ    ALL, CELLS, REST
	VPORQ      ODD, Z4, Z4
	VPANDNQ    THREATS, Z4, Z4
	VPORQ      Z3, Z4, Z4
	NOT_ABOVE(Z4)
	VPANDQ     Z4, CELLS, CELLS

	// boundWithin
	FOURS(CELLS, 1, LINES)
	UNANSWERED(7)
	UNANSWERED(8)
	UNANSWERED(9)
	VPTESTNMQ LINES, LINES, K2
	KORB      K3, K2, K2
	KANDB     K1, K2, K2
	MOVES_OF(K2, children_bounded(DI))
	VZEROUPPER
	RET
