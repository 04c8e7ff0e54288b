/* Starts a Java bot again and again from one JVM, which never runs the bot's code itself.
 *
 * This is a JVMTI agent. Once the JVM has loaded the bot's main class, and before it initialises
 * that, the agent freezes every other thread and serves the referee: see warm_linux.go in package proc.
 * A fork copies only the thread that calls it. So each frozen thread notes where it stands, and the
 * copy makes a new thread on the same stack, with the same thread-local storage, to go on from there.
 *
 * A frozen thread may hold any lock, so while they are frozen nothing but system calls is used.
 * To exit is always safe, since the referee then starts the bot the slow way.
 * Its option is "confined" or "free", a comma, and the path of the program, which must not change.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <jvmti.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#if !defined(__GLIBC__) || !defined(__x86_64__)
#error "this relies on how glibc lays out a thread on x86-64"
#endif

#define FREEZE (SIGRTMIN + 3)

enum { STARTED = 1, EXITED, CLEARED, READY, SPENT };
enum { REFEREE = 0 }; /* the socket */

static const char *program;
static int confined;

static void require(int condition) {
  if (!condition) _exit(1);
}

/* A frozen thread, which keeps this on its own stack. */
struct thread {
  struct thread *next;
  ucontext_t place;
  void *storage;
  pid_t *id; /* where the C library keeps it */
  char name[16];
  _Alignas(16) char landing[8192]; /* the stack of its successor, until that reaches the place */
};

static struct thread *frozen;

static void stand_still(int number) {
  struct thread self = {.storage = (void *)pthread_self()};
  volatile int thawed = 0, error = errno;
  (void)number;
  require(!prctl(PR_GET_TID_ADDRESS, &self.id) && !prctl(PR_GET_NAME, self.name) && !getcontext(&self.place));
  if (thawed) {
    errno = error;
    return;
  }
  thawed = 1;
  while (!__atomic_compare_exchange_n(&frozen, &self.next, &self, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) continue;
  for (;;) syscall(SYS_pause);
}

/* Signals every other thread, and returns how many there are. */
static int signal_others(void) {
  static char listing[1 << 16];
  int count = 0, folder = open("/proc/self/task", O_RDONLY);
  long size = syscall(SYS_getdents64, folder, listing, sizeof listing);
  require(size > 0 && !close(folder));
  for (char *at = listing; at < listing + size; at += ((struct dirent64 *)at)->d_reclen) {
    long id = atol(((struct dirent64 *)at)->d_name);
    if (id > 0 && id != syscall(SYS_gettid)) count++, syscall(SYS_tgkill, getpid(), id, FREEZE);
  }
  return count;
}

static void freeze(void) {
  struct sigaction action = {.sa_handler = stand_still, .sa_flags = SA_RESTART};
  sigfillset(&action.sa_mask);
  require(!sigaction(FREEZE, &action, NULL));
  /* Counted before the listing, so that no thread can have been started unseen. */
  for (int tries = 0;; tries++) {
    int count = 0;
    for (struct thread *t = __atomic_load_n(&frozen, __ATOMIC_SEQ_CST); t; t = t->next) count++;
    if (count == signal_others()) break;
    require(tries < 1000);
    usleep(2000);
  }
  signal(FREEZE, SIG_DFL);
}

static int go_on(void *thread) {
  struct thread *self = thread;
  prctl(PR_SET_NAME, self->name);
  _exit(setcontext(&self->place));
}

static void thaw(void) {
  const int as_pthread = CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SYSVSEM | CLONE_SIGHAND | CLONE_THREAD | CLONE_SETTLS |
                         CLONE_PARENT_SETTID | CLONE_CHILD_CLEARTID;
  for (struct thread *t = frozen, *next; t; t = next) {
    next = t->next; /* t is gone once it runs */
    require(clone(go_on, t->landing + sizeof t->landing, as_pthread, t, t->id, t->storage, t->id) > 0);
  }
}

/* Sends a descriptor too, if there is one. If the referee is gone, the next read says so. */
static void report(int64_t kind, int64_t value, int descriptor) {
  int64_t words[] = {kind, value};
  struct { struct cmsghdr header; int fd; } rights = {{CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS}, descriptor};
  struct msghdr message = {.msg_iov = &(struct iovec){words, sizeof words}, .msg_iovlen = 1};
  if (descriptor >= 0) message.msg_control = &rights, message.msg_controllen = sizeof rights;
  sendmsg(REFEREE, &message, MSG_NOSIGNAL);
}

/* The variables end at an empty one. */
static struct { uint32_t size; char variables[1 << 16]; } order;
static struct { struct cmsghdr header; int fds[3]; } streams;

static void receive_order(void) {
  struct msghdr message = {.msg_iov = &(struct iovec){&order, sizeof order - 2}, .msg_iovlen = 1, .msg_control = &streams, .msg_controllen = sizeof streams};
  ssize_t size = recvmsg(REFEREE, &message, 0);
  require(size == (ssize_t)(sizeof order.size + order.size) && streams.header.cmsg_len == CMSG_LEN(sizeof streams.fds));
  memset(order.variables + order.size, 0, 2);
}

/* All that could change between one start and the next. */
struct surroundings {
  struct rlimit limits[RLIM_NLIMITS];
  struct timespec program, temporary;
  off_t temporary_size;
};

static struct surroundings look(void) {
  struct surroundings found = {0};
  struct stat status;
  for (int i = 0; i < RLIM_NLIMITS; i++) getrlimit(i, &found.limits[i]);
  if (!stat(program, &status)) found.program = status.st_ctim;
  if (confined && !stat("/tmp", &status)) found.temporary = status.st_ctim, found.temporary_size = status.st_size;
  return found;
}

static void require_unchanged(const struct surroundings *fresh) {
  struct surroundings found = look();
  require(!memcmp(&found, fresh, sizeof found));
}

/* Returns in each bot's process. */
static void serve(void) {
  struct surroundings fresh = look();
  pid_t *id;
  require(!prctl(PR_GET_TID_ADDRESS, &id) && !prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) && !prctl(PR_SET_DUMPABLE, 0, 0, 0, 0));
  report(READY, getuid(), -1);
  for (;;) {
    int handle = -1, status;
    struct rusage used;
    receive_order();
    require_unchanged(&fresh);
    /* The C library's fork would write off the other threads. */
    long pid = syscall(SYS_clone, CLONE_PIDFD | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD, NULL, &handle, id, NULL);
    if (pid == 0) return;
    require(pid > 0 && handle >= 0);
    for (int i = 0; i < 3; i++) close(streams.fds[i]);
    report(STARTED, 0, handle);
    close(handle);
    require(wait4(pid, &status, 0, &used) == pid);
    int64_t spent = (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000000 + (used.ru_utime.tv_usec + used.ru_stime.tv_usec) * 1000;
    report(SPENT, spent, -1);
    report(EXITED, status, -1);
    require(waitpid(-1, NULL, WNOHANG | __WALL) < 0 && errno == ECHILD);
    require_unchanged(&fresh);
    report(CLEARED, spent, -1);
  }
}

static void become_bot(void) {
  setsid();
  prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0);
  prctl(PR_SET_DUMPABLE, 1, 0, 0, 0);
  for (int i = 0; i < 3; i++) dup2(streams.fds[i], i), close(streams.fds[i]);
  thaw();
  for (char *variable = order.variables; *variable; variable += strlen(variable) + 1) putenv(variable);
}

/* Refuses a JVM that has read its environment or drawn a seed already, which every copy would then share. */
static void require_unseeded(jvmtiEnv *tool) {
  jint count, status;
  jclass *classes;
  require(!(*tool)->GetLoadedClasses(tool, &count, &classes));
  for (int i = 0; i < count; i++) {
    char *name;
    require(!(*tool)->GetClassSignature(tool, classes[i], &name, NULL) && !(*tool)->GetClassStatus(tool, classes[i], &status));
    int seeded = strstr(name, "Random;") || strstr(name, "RandomNumber") || strstr(name, "/ProcessEnvironment;");
    require(!seeded || !(status & JVMTI_CLASS_STATUS_INITIALIZED));
    (*tool)->Deallocate(tool, (unsigned char *)name);
  }
  (*tool)->Deallocate(tool, (unsigned char *)classes);
}

static void JNICALL on_prepared(jvmtiEnv *tool, JNIEnv *java, jthread thread, jclass class) {
  jobject loader;
  sigset_t all, mask;
  (void)java, (void)thread;
  if ((*tool)->GetClassLoader(tool, class, &loader) || !loader) return; /* it is the JDK's own */
  require_unseeded(tool);
  require(!(*tool)->DisposeEnvironment(tool));
  usleep(10000); /* or every copy would finish what the compiler has begun */
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &mask);
  freeze();
  serve();
  become_bot();
  pthread_sigmask(SIG_SETMASK, &mask, NULL);
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *option, void *reserved) {
  jvmtiEnv *tool;
  jvmtiEventCallbacks callbacks = {.ClassPrepare = on_prepared};
  (void)reserved;
  confined = !strncmp(option, "confined,", 9);
  program = strdup(strchr(option, ',') + 1);
  return (*vm)->GetEnv(vm, (void **)&tool, JVMTI_VERSION_1_0) || (*tool)->SetEventCallbacks(tool, &callbacks, sizeof callbacks) ||
         (*tool)->SetEventNotificationMode(tool, JVMTI_ENABLE, JVMTI_EVENT_CLASS_PREPARE, NULL);
}
