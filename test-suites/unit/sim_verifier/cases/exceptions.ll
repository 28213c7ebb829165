;--- landing-pads
declare void @g()
define void @no_personality() {
  invoke void @g() to label %done unwind label %pad
pad:
  %l = landingpad i32 cleanup
  resume i32 %l
done:
  ret void
}
define void @f() personality ptr null {
  invoke void @g() to label %a unwind label %empty
a:
  invoke void @g() to label %b unwind label %retyped
b:
  invoke void @g() to label %c unwind label %done
c:
  invoke void @g() to label %jumped unwind label %jumped
empty:
  %l = landingpad i32
  resume i32 %l
jumped:
  %j = landingpad i32 cleanup
  resume i64 0
retyped:
  %m = landingpad i64 cleanup
  ret void
late:
  %x = add i32 1, 1
  %n = landingpad i32 cleanup
  ret void
done:
  ret void
}
;--- funclets
declare void @g()
define void @no_personality() {
  ret void
a:
  %c = cleanuppad within none []
  unreachable
b:
  %s = catchswitch within none [label %d] unwind to caller
d:
  %p = catchpad within %s []
  unreachable
}
define void @entry() personality ptr null {
  %c = cleanuppad within none []
  unreachable
}
define void @jumps() personality ptr null {
  br label %a
a:
  %c = cleanuppad within none []
  cleanupret from %c unwind label %plain
plain:
  ret void
b:
  %s = catchswitch within none [label %plain] unwind to caller
d:
  %t = catchswitch within none [label %e] unwind label %plain
e:
  %p = catchpad within %t []
  cleanupret from %p unwind to caller
g:
  %q = catchpad within %c []
  catchret from %c to label %plain
}
define void @two_exits() personality ptr null {
  invoke void @g() to label %done unwind label %a
a:
  %c = cleanuppad within none []
  invoke void @g() [ "funclet"(token %c) ] to label %leave unwind label %b
leave:
  cleanupret from %c unwind to caller
b:
  %d = cleanuppad within none []
  unreachable
done:
  ret void
}
define void @siblings() personality ptr null {
  invoke void @g() to label %done unwind label %a
a:
  %c = cleanuppad within none []
  cleanupret from %c unwind label %b
b:
  %d = cleanuppad within none []
  cleanupret from %d unwind label %a
done:
  ret void
}
define void @catch_exit() personality ptr null {
  invoke void @g() to label %done unwind label %a
a:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %p = catchpad within %s []
  invoke void @g() [ "funclet"(token %p) ] to label %done unwind label %b
b:
  %d = cleanuppad within none []
  unreachable
done:
  ret void
}

;--- clauses
define void @f(ptr %p) personality ptr null {
  invoke void %p() to label %next unwind label %one
next:
  invoke void %p() to label %done unwind label %two
one:
  %a = landingpad i8 filter [1 x ptr] poison
  ret void
two:
  %b = landingpad i8 catch i8 0
  ret void
done:
  ret void
}

;--- parent-is-a-switch
define void @f() personality ptr null {
  ret void
switch:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %c = catchpad within %s []
  unreachable
cleanup:
  %p = cleanuppad within %s []
  unreachable
}

;--- ways-into-a-catch
define void @branched() personality ptr null {
  br label %catch
switch:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %c = catchpad within %s []
  unreachable
}
define void @unwound() personality ptr null {
  ret void
switch:
  %s = catchswitch within none [label %catch] unwind label %catch
catch:
  %c = catchpad within %s []
  unreachable
}

;--- cleanup-stays-inside
define void @f() personality ptr null {
  ret void
outer:
  %o = cleanuppad within none []
  cleanupret from %o unwind label %inner
inner:
  %i = cleanuppad within %o []
  unreachable
}

;--- pad-handles-itself
define void @f(ptr %p) personality ptr null {
  ret void
pad:
  %o = cleanuppad within none []
  invoke void %p() [ "funclet"(token %o) ] to label %done unwind label %pad
done:
  unreachable
}

;--- two-pads-at-once
define void @f(ptr %p) personality ptr null {
  invoke void %p() to label %done unwind label %inner
outer:
  %o = cleanuppad within none []
  unreachable
inner:
  %i = cleanuppad within %o []
  unreachable
done:
  ret void
}

;--- nested-in-itself
define void @f() personality ptr null {
  ret void
pad:
  %a = cleanuppad within %a []
  unreachable
}

;--- cleanup-of-no-pad
define void @f() personality ptr null {
  cleanupret from poison unwind label %pad
pad:
  %a = cleanuppad within none []
  unreachable
}
