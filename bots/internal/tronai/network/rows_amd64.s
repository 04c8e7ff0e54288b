#include "textflag.h"

// The sums stay in Y0 to Y3. Multiplying and adding are separate steps, to round as Go does.
TEXT ·accumulateInAVX2(SB), NOSPLIT, $0-48
	MOVQ    sums+0(FP), DI
	MOVQ    factors+8(FP), SI
	MOVQ    factorStep+16(FP), R8
	MOVQ    rows+24(FP), DX
	MOVQ    rowStep+32(FP), R9
	MOVQ    count+40(FP), CX
	VMOVUPS (DI), Y0
	VMOVUPS 32(DI), Y1
	VMOVUPS 64(DI), Y2
	VMOVUPS 96(DI), Y3

row:
	VBROADCASTSS (SI), Y4
	VMULPS       (DX), Y4, Y5
	VMULPS       32(DX), Y4, Y6
	VMULPS       64(DX), Y4, Y7
	VMULPS       96(DX), Y4, Y8
	VADDPS       Y5, Y0, Y0
	VADDPS       Y6, Y1, Y1
	VADDPS       Y7, Y2, Y2
	VADDPS       Y8, Y3, Y3
	LEAQ         (SI)(R8*4), SI
	LEAQ         (DX)(R9*4), DX
	DECQ         CX
	JNZ          row

	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, 64(DI)
	VMOVUPS Y3, 96(DI)
	VZEROUPPER
	RET
