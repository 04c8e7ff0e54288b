// Package proc supervises other people's programs: it starts them, times their
// answers, measures their memory, and kills them with all that they started.
// It knows no game, and reports what happened without judging it.
//
// # Playing a match
//
// A [Station] is one of the parallel jobs, and owns some cores. It opens one
// [Group] after another, which holds the processes of one match:
//
//	group := station.Open(ctx, rules)
//	defer group.Close()
//	bot, err := group.Launch(command)
//	reply, err := bot.Greet(hello, startLimit)
//	reply, err = bot.Ask(request, moveLimit)
//
// What a bot does wrong is the [Status] of a [Reply]. An error is the machine's
// trouble or the end of ctx, except for an [ExecError]. All the work is done on
// the caller's thread, during these calls, since handing an answer from one
// thread to another would cost more than a quick bot's move.
//
// [Run] supervises in the same way a program that is not spoken to, such as a build.
//
// # Keepers
//
// Each program is the child of a keeper, which is a copy of this binary. A keeper
// adopts orphans, so the program's tree is exactly what runs below it. It kills
// that tree when told to, or when its socket closes: nothing outlives the referee,
// however that ends. A station reuses its keepers.
//
// # The clock
//
// One bot thinks at a time. Once any move has taken a millisecond, bots are
// stopped while they wait. A move is charged its wall time or, by the fair clock,
// the wall time less what other programs took from it, and never less than the
// processor time of its tree. On both clocks, time that a stopped bot takes is
// added to its next move and taken off its opponent's, and time that a processor
// quota withholds is charged to nobody.
//
// # Memory
//
// A tree's size is what its processes have resident, and the shared memory that
// it maps or holds open, resident or not. A page counts once towards the limit.
//
// The fair clock and the sizes come from /proc, and so need Linux: see [SeesTrees].
package proc
