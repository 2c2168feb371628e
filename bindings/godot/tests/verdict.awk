# Reads Godot's output. It passes if the verdict says so, and the log has just the messages that tests announced.

/^EXPECT: / { expected[count++] = substr($0, 9); next }

/^(USER |SCRIPT )?ERROR: |^(USER )?WARNING: (hitmask|ObjectDB|[0-9]+ RID)/ {
    if (met < count && index($0, expected[met + 0])) met++
    else { print "Not expected: " $0; failed = 1 }
    next
}

/^(NOTE|FAIL|VERDICT): / { print }
/^VERDICT: passed/ { passed = 1 }

END {
    if (met < count) print "Never logged: " expected[met + 0]
    exit !(passed && !failed && met == count)
}
