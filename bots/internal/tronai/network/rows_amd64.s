#include "go_asm.h"
#include "textflag.h"

// A block stays in Y0 to Y7. Multiplying and adding are separate steps, to round as Go does.
#define EACH(step) \
	step(0, Y0); step(32, Y1); step(64, Y2); step(96, Y3); \
	step(128, Y4); step(160, Y5); step(192, Y6); step(224, Y7)

// NEXT takes the term at SI. Its row, of R8 numbers from DX on, goes to AX, and its factor to Y8.
#define NEXT \
	MOVL         (SI), AX;           \
	ANDL         $const_rowMask, AX; \
	IMULQ        R8, AX;             \
	LEAQ         (DX)(AX*4), AX;     \
	VPBROADCASTD (SI), Y8;           \
	VPANDN       Y8, Y15, Y8;        \
	ADDQ         $4, SI

#define MASK \
	MOVL         $const_rowMask, AX; \
	VMOVD        AX, X15;            \
	VPBROADCASTD X15, Y15

#define CLEAR(at, y) VXORPS y, y, y
#define LOAD(at, y) VMOVUPS at(DI), y
#define STORE(at, y) VMOVUPS y, at(DI)
#define FROM_ROW(at, y) VMULPS at(AX), Y8, Y9; VADDPS Y9, y, y
#define TO_ROW(at, y) VMULPS y, Y8, Y9; VADDPS at(AX), Y9, Y9; VMOVUPS Y9, at(AX)

TEXT ·gatherInAVX2(SB), NOSPLIT, $0-64
	MOVQ rows_base+0(FP), DX
	MOVQ width+24(FP), R8
	MOVQ terms_base+32(FP), SI
	MOVQ terms_len+40(FP), CX
	MOVQ sums+56(FP), DI
	MASK
	EACH(CLEAR)

term:
	NEXT
	EACH(FROM_ROW)
	DECQ CX
	JNZ  term

	EACH(STORE)
	VZEROUPPER
	RET

TEXT ·scatterInAVX2(SB), NOSPLIT, $0-64
	MOVQ rows_base+0(FP), DX
	MOVQ width+24(FP), R8
	MOVQ terms_base+32(FP), SI
	MOVQ terms_len+40(FP), CX
	MOVQ values+56(FP), DI
	MASK
	EACH(LOAD)

term:
	NEXT
	EACH(TO_ROW)
	DECQ CX
	JNZ  term

	VZEROUPPER
	RET
