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
