SELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public.boxnight_log (
    room bigint NOT NULL,
    seq integer NOT NULL,
    game integer,
    at double precision NOT NULL,
    sender integer,
    action_id text,
    action text NOT NULL,
    private text
);
CREATE TABLE public.boxnight_rooms (
    id bigint NOT NULL,
    code text NOT NULL
);
ALTER TABLE public.boxnight_rooms ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.boxnight_rooms_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.boxnight_schema (
    version integer NOT NULL
);
INSERT INTO public.boxnight_log VALUES (1, 1, NULL, 1798217907.4257045, NULL, NULL, '{"do":"set_table","game":"shut-the-box","rules":{"scoring":"digits","pace":"race","rounds":10,"tiles":6,"flip":2,"one_die":"never","tumble_ms":0,"coach":false,"own_sums":false}}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 2, NULL, 1798217907.4311202, NULL, NULL, '{"do":"arrive","name":"Ann"}', '{"token_hash":"74037106316f36c7b63118e755de0a179e5c899eb44de033eb319ddabc8ad353"}');
INSERT INTO public.boxnight_log VALUES (1, 3, NULL, 1798217907.4371474, NULL, NULL, '{"do":"arrive","name":"Bo 🦊"}', '{"token_hash":"f0a245888adb4aded320816d8da6548f8a52b4fff68ab3780c1623a56b04b2aa"}');
INSERT INTO public.boxnight_log VALUES (1, 4, NULL, 1798217907.4434981, NULL, NULL, '{"do":"arrive","name":"سارة"}', '{"token_hash":"60bd145cfa46fd8868c27ed04619f6f6ac1c9c22b7f89f9411e0a1b91a44faa8"}');
INSERT INTO public.boxnight_log VALUES (1, 5, NULL, 1798217907.4471445, 3, '"t0"', '{"do":"pick_colour","person":3,"colour":7}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 6, NULL, 1798217907.4486167, 2, '"t1"', '{"do":"rename","person":4,"name":"<b>Sara</b>"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 7, NULL, 1798217907.4499643, 2, '"t2"', '{"do":"set_address","url":"https://club.test/"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 8, NULL, 1798217907.451266, 2, '"t3"', '{"do":"stand","person":2}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 9, NULL, 1798217907.452556, 2, '"t4"', '{"do":"admit","person":2}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 10, 1, 1798217907.4537582, 2, '"t5"', '{"do":"start","game":"shut-the-box","players":["Bo 🦊","<b>Sara</b>","Ann"],"rules":{"scoring":"digits","pace":"race","rounds":10,"tiles":6,"flip":2,"one_die":"never","tumble_ms":0,"coach":false,"own_sums":false},"people":[3,4,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 11, 1, 1798217907.4551225, 3, '"t6"', '{"do":"roll","seat":0,"dice":[6,6]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 12, 1, 1798217907.4564316, 2, '"t7"', '{"do":"skip","player":1}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 13, 1, 1798217907.4575844, 2, '"t8"', '{"do":"roll","seat":2,"dice":[5,6]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 14, 1, 1798217907.4590201, 2, '"t9"', '{"do":"flip","seat":2,"tiles":[5,6]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 15, 1, 1798217907.4601753, 2, '"t10"', '{"do":"roll","seat":2,"dice":[3,4]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 16, 1, 1798217907.4615455, 2, '"t11"', '{"do":"flip","seat":2,"tiles":[3,4]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 17, 1, 1798217907.4637208, 2, '"t12"', '{"do":"roll","seat":2,"dice":[1,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 18, 1, 1798217907.465108, 2, '"t13"', '{"do":"flip","seat":2,"tiles":[1,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 19, NULL, 1798217907.4691703, NULL, NULL, '{"do":"arrive","name":"Di","seated":false}', '{"token_hash":"1b6697e7a02652f86dbce16ee960c5f0ad60bfa6af1f2b54a87982b886ce3301"}');
INSERT INTO public.boxnight_log VALUES (1, 20, 1, 1798217907.4756215, 2, '"t14"', '{"do":"join","name":"Di"}', '{"latecomer":19}');
INSERT INTO public.boxnight_log VALUES (1, 21, 1, 1798217907.4773161, 3, '"t15"', '{"do":"next_round","seat":0}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 22, 1, 1798217907.4789834, 2, '"t16"', '{"do":"annul"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 23, NULL, 1798217907.4807394, 2, '"t17"', '{"do":"hand_to_bot","person":19,"from_round":2}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 24, NULL, 1798217907.4823916, 19, '"t18"', '{"do":"take_seat_back","person":19}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 25, 1, 1798217907.484008, 19, '"t19"', '{"do":"remove","player":3}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 26, NULL, 1798217907.4873142, NULL, NULL, '{"do":"arrive","name":"Sara again","seated":false}', '{"token_hash":"7eda863b2b4363536d3cb57a2177e18b09b5a665a4482d9b9ae03ed5c8bc76d6"}');
INSERT INTO public.boxnight_log VALUES (1, 27, NULL, 1798217907.4911356, 2, '"t20"', '{"do":"give_seat","person":4,"newcomer":26}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 28, 1, 1798217907.4954112, 2, '"t21"', '{"do":"end"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 29, NULL, 1798217907.4975455, 2, '"t22"', '{"do":"to_lobby","people":[3,4,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 30, NULL, 1798217907.5003061, 2, '"t23"', '{"do":"set_table","game":"whats-in-the-box","rules":{"marble":3,"things_to_win":1,"first_keeper":0,"keeper":"winner","free_shake":false,"spelling":"one","easy_things":false}}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 31, NULL, 1798217907.5035992, 2, '"t24"', '{"do":"set_timer","seconds":0}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 32, 2, 1798217907.5078506, 2, '"t25"', '{"do":"start","game":"whats-in-the-box","players":["Bo 🦊","<b>Sara</b>","Ann"],"rules":{"marble":3,"things_to_win":1,"first_keeper":0,"keeper":"winner","free_shake":false,"spelling":"one","easy_things":false},"people":[3,4,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 33, 2, 1798217909.2209096, 3, '"t28"', '{"do":"hide","seat":0,"hidden":true}', '{"action":{"do":"hide","seat":0,"thing":"Gran’s bobbin","body":{"material":"wood","size":"small","weight":"light","form":"round"},"known_as":"thread"}}');
INSERT INTO public.boxnight_log VALUES (1, 34, 2, 1798217909.2258103, 4, '"t29"', '{"do":"ask","seat":1,"text":"Is it red?"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 35, 2, 1798217909.2282872, 3, '"t30"', '{"do":"answer","seat":0,"yes":false}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 36, 2, 1798217909.2317731, 3, '"t32"', '{"do":"take_back","seat":0}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 37, 2, 1798217909.238737, 3, '"t33"', '{"do":"void","seat":0}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 38, 2, 1798217909.250974, 2, '"t34"', '{"do":"strike","number":1}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 39, 2, 1798217909.2538512, 4, '"t35"', '{"do":"ask_to_shake","seat":1}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 40, 2, 1798217909.2595377, 3, '"t36"', '{"do":"answer","seat":0,"yes":true,"clue":{"caption":"Something hard rolls and knocks."}}', '{"action":{"do":"answer","seat":0,"yes":true,"clue":{"caption":"Something hard rolls and knocks.","weight":"light"}}}');
INSERT INTO public.boxnight_log VALUES (1, 41, 2, 1798217909.266402, 4, '"t38"', '{"do":"put_down","seat":1}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 42, 2, 1798217909.2787604, 2, '"t39"', '{"do":"guess","seat":2,"text":"a bobbin"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 43, 2, 1798217909.2831538, 3, '"t40"', '{"do":"answer","seat":0,"yes":false}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 44, 2, 1798217909.290825, 4, '"t42"', '{"do":"ask","seat":1}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 45, 2, 1798217909.2999835, 3, '"t43"', '{"do":"answer","seat":0,"yes":false}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 46, 2, 1798217909.3039775, 2, '"t45"', '{"do":"ask","seat":2,"text":"Is it soft?"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 47, 2, 1798217909.3112056, 3, '"t46"', '{"do":"answer","seat":0,"yes":false}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 48, 2, 1798217909.315413, 2, '"t48"', '{"do":"award","player":2}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 49, NULL, 1798217909.3196976, 2, '"t49"', '{"do":"to_lobby","people":[3,4,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 50, NULL, 1798217909.3282988, 2, '"t50"', '{"do":"arrive","name":"Pip","bot":"easy"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 51, NULL, 1798217909.3313074, 2, '"t51"', '{"do":"make_host","person":3}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 52, 3, 1798217909.3329222, 3, '"t52"', '{"do":"start","game":"whats-in-the-box","players":["Bo 🦊","<b>Sara</b>","Ann","Pip"],"rules":{"marble":3,"things_to_win":1,"first_keeper":0,"keeper":"winner","free_shake":false,"spelling":"one","easy_things":false},"people":[3,4,2,50]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 53, 3, 1798217909.3388453, 3, '"t53"', '{"do":"hide","seat":0,"hidden":true}', '{"action":{"do":"hide","seat":0,"thing":"elephant","idea_card":true,"picture":"🐘","known_as":"elephant"}}');
INSERT INTO public.boxnight_log VALUES (1, 54, 3, 1798217909.3478053, 4, '"last"', '{"do":"ask","seat":1,"text":"Is it grey?"}', NULL);
INSERT INTO public.boxnight_rooms OVERRIDING SYSTEM VALUE VALUES (1, 'RXNJ');
INSERT INTO public.boxnight_schema VALUES (2);
SELECT pg_catalog.setval('public.boxnight_rooms_id_seq', 1, true);
ALTER TABLE ONLY public.boxnight_log
    ADD CONSTRAINT boxnight_log_pkey PRIMARY KEY (room, seq);
ALTER TABLE ONLY public.boxnight_rooms
    ADD CONSTRAINT boxnight_rooms_code_key UNIQUE (code);
ALTER TABLE ONLY public.boxnight_rooms
    ADD CONSTRAINT boxnight_rooms_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.boxnight_log
    ADD CONSTRAINT boxnight_log_room_fkey FOREIGN KEY (room) REFERENCES public.boxnight_rooms(id) ON DELETE CASCADE;
